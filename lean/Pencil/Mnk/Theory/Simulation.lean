import Pencil.Mnk.Theory.Goal

/-!
Without the exact rule, only the gaps matter, which are the cells that a player lacks in each line.
A player whose gaps are no larger, while the opponent's are no smaller, can copy a strategy from one
game to another. This gives dominated cells, strategy stealing, and results for other boards.
-/
namespace Pencil.Mnk.Game
variable {A B : Type}

def IsFreestyle (g : Game A) : Prop := ∀ p line, g.counts p line → line.flanks = []

/-- A position as one player sees it. -/
structure View (A : Type) where
  game : Game A
  player : Player
  own : Stones A
  theirs : Stones A

abbrev View.flip (v : View A) : View A := ⟨v.game, v.player.other, v.theirs, v.own⟩

abbrev View.IsEmpty (v : View A) := v.game.IsEmpty v.own v.theirs

/-- Each gap of the player in `v` contains the partners of some gap in `w`. -/
def GapsShrink (partner : A → B → Prop) (v : View A) (w : View B) : Prop :=
  ∀ l, v.game.counts v.player l → (∀ a ∈ l.cells, v.own a ∨ v.IsEmpty a) →
    ∃ m, w.game.counts w.player m ∧
      ∀ b ∈ m.cells, w.own b ∨ w.IsEmpty b ∧ ∃ a ∈ l.cells, v.IsEmpty a ∧ partner a b

/-- The position `w` is at least as good for its player as `v`. -/
structure Simulation (partner : A → B → Prop) (v : View A) (w : View B) : Prop where
  left_free : v.game.IsFreestyle
  right_free : w.game.IsFreestyle
  one_to_one : ∀ a b a' b', partner a b → partner a' b' → (a = a' ↔ b = b')
  own : GapsShrink partner v w
  theirs : GapsShrink (fun b a => partner a b) w.flip v.flip

namespace Simulation
variable {partner : A → B → Prop} {v : View A} {w : View B}

theorem flip (s : Simulation partner v w) : Simulation (fun b a => partner a b) w.flip v.flip :=
  ⟨s.right_free, s.left_free, fun _ _ _ _ h h' => (s.one_to_one _ _ _ _ h h').symm, s.theirs,
    by simpa [View.flip] using s.own⟩

theorem has_line (s : Simulation partner v w) (h : v.game.HasLine v.player v.own) :
    w.game.HasLine w.player w.own := by
  obtain ⟨l, counts, filled, _⟩ := h
  obtain ⟨m, counts', cells⟩ := s.own l counts (by grind)
  exact ⟨m, counts', by grind [Game.IsEmpty], by simp [s.right_free _ _ counts']⟩

/-- The player takes the empty cell `a`, and in `w` at least its partner, if that is empty. -/
theorem step (s : Simulation partner v w) {a : A} {own : Stones B} (empty : v.IsEmpty a)
    (keeps : ∀ b, w.own b → own b) (copies : ∀ b, partner a b → w.IsEmpty b → own b) :
    Simulation partner { v with own := v.own.add a } { w with own } := by
  refine ⟨s.left_free, s.right_free, s.one_to_one, fun l counts live => ?_,
    fun m counts live => ?_⟩
  · obtain ⟨m, counts', cells⟩ := s.own l counts (by grind [Game.IsEmpty, Stones.add])
    refine ⟨m, counts', fun b mem => ?_⟩
    have := cells b mem
    simp only [View.IsEmpty, Game.IsEmpty, Stones.add] at *
    grind
  · obtain ⟨l, counts', cells⟩ := s.theirs m counts (by grind [Game.IsEmpty])
    refine ⟨l, counts', fun c mem => ?_⟩
    have := cells c mem
    simp only [View.IsEmpty, Game.IsEmpty, Stones.add] at *
    grind

/-- The player copies a move, or moves anywhere if its partner is taken. -/
theorem copy (s : Simulation partner v w) {a : A} (empty : v.IsEmpty a) (room : ∃ b, w.IsEmpty b) :
    ∃ b, w.IsEmpty b ∧
      Simulation partner { v with own := v.own.add a } { w with own := w.own.add b } := by
  by_cases found : ∃ b, partner a b ∧ w.IsEmpty b
  · obtain ⟨b, paired, free⟩ := found
    exact ⟨b, free, s.step empty (fun _ => .inr) fun b' paired' _ =>
      .inl ((s.one_to_one _ _ _ _ paired' paired).mp rfl)⟩
  · obtain ⟨b, free⟩ := room
    exact ⟨b, free, s.step empty (fun _ => .inr) (by grind)⟩

theorem wins {g : Game A} {h : Game B} {p q : Player} {own theirs : Stones A}
    {own' theirs' : Stones B} {toMove : Bool} (won : g.Wins p own theirs toMove)
    (s : Simulation partner ⟨g, p, own, theirs⟩ ⟨h, q, own', theirs'⟩) :
    h.Wins q own' theirs' toMove := by
  induction won generalizing own' theirs' with
  | line noLine hasLine => exact .line (mt s.flip.has_line noLine) (s.has_line hasLine)
  | move a noLine empty _ ih =>
    have noLine' := mt s.flip.has_line noLine
    by_cases room : ∃ b, h.IsEmpty own' theirs' b
    · obtain ⟨b, free, next⟩ := s.copy empty room
      exact .move b noLine' free (ih next)
    · have next := s.step (own := own') empty (fun _ => id) fun b _ free => (room ⟨b, free⟩).elim
      exact .line noLine' ((ih next).line_of_full room)
  | @replies own theirs noLine some _ ih =>
    have noLine' := mt s.flip.has_line noLine
    obtain ⟨a, empty⟩ := some
    have all : ∀ b, h.IsEmpty own' theirs' b → h.Wins q own' (theirs'.add b) true := by
      intro b free
      obtain ⟨a, empty, next⟩ := s.flip.copy (isEmpty_comm.mp free) ⟨a, isEmpty_comm.mp empty⟩
      exact ih a (isEmpty_comm.mp empty) (by simpa [View.flip] using next.flip)
    by_cases room : ∃ b, h.IsEmpty own' theirs' b
    · exact .replies noLine' room all
    · refine .line noLine' (Wins.line_of_full (ih a empty ?_) room)
      refine ⟨s.left_free, s.right_free, s.one_to_one, fun l counts live => ?_,
        fun m counts live => ?_⟩
      · obtain ⟨m, counts', cells⟩ := s.own l counts (by grind [Game.IsEmpty, Stones.add])
        exact ⟨m, counts', by grind⟩
      · obtain ⟨l, counts', cells⟩ := s.theirs m counts live
        exact ⟨l, counts', by grind [Game.IsEmpty, Stones.add]⟩

theorem reaches {g : Game A} {h : Game B} {p q : Player} {own theirs : Stones A}
    {own' theirs' : Stones B} {mustWin toMove : Bool}
    (reached : g.Reaches mustWin p own theirs toMove)
    (s : Simulation partner ⟨g, p, own, theirs⟩ ⟨h, q, own', theirs'⟩) :
    h.Reaches mustWin q own' theirs' toMove := by
  cases mustWin
  · exact ⟨mt s.flip.has_line reached.1, fun lost => reached.2 (wins lost s.flip)⟩
  · exact wins reached s

end Simulation

variable {g : Game A} {p : Player} {own theirs own' theirs' : Stones A} {mustWin toMove : Bool}

/-- An extra stone never hurts its owner. -/
theorem Reaches.mono (free : g.IsFreestyle) (reached : g.Reaches mustWin p own theirs toMove)
    (more : ∀ c, own c → own' c) (fewer : ∀ c, theirs' c → theirs c) :
    g.Reaches mustWin p own' theirs' toMove :=
  Simulation.reaches (partner := Eq) reached ⟨free, free, by grind,
    fun l counts live => ⟨l, counts, by grind [Game.IsEmpty]⟩,
    fun l counts live => ⟨l, counts, by grind [Game.IsEmpty]⟩⟩

/-- Strategy stealing. If O could win the empty board, X could follow that strategy and win too. -/
theorem not_wins_second (free : g.IsFreestyle) (fair : ∀ l, g.counts .o l → g.counts .x l) :
    ¬g.Wins .o (fun _ => False) (fun _ => False) false := by
  intro won
  have stolen : g.Wins .x (fun _ => False) (fun _ => False) false :=
    Simulation.wins (partner := Eq) won ⟨free, free, by grind,
      fun l counts live => ⟨l, fair l counts, by grind⟩,
      fun l counts live => ⟨l, fair l counts, by grind⟩⟩
  apply won.not_other
  cases stolen with
  | line noLine hasLine => exact .line noLine hasLine
  | replies _ some all =>
    obtain ⟨c, empty⟩ := some
    exact Reaches.mono (mustWin := true) free (all c empty) (fun _ => id) (fun _ => .inr)

end Pencil.Mnk.Game
