import Pencil.Mnk.Theory.Goal

/-!
Renaming the cells keeps the game, if it keeps who has a line in every later position. Unlike a
simulation, this also holds under the exact rule.
-/
namespace Pencil.Mnk.Game
variable {A B : Type} {g : Game A} {h : Game B}

/-- A one-to-one map from the board of `h` to that of `g`. -/
structure Renaming (g : Game A) (h : Game B) where
  old : B → A
  new : A → B
  new_old : ∀ b, h.onBoard b → g.onBoard (old b) ∧ new (old b) = b
  old_new : ∀ a, g.onBoard a → h.onBoard (new a) ∧ old (new a) = a

namespace Renaming
variable (r : Renaming g h) {p : Player} {own theirs : Stones A} {mustWin toMove : Bool}

def stones (s : Stones A) : Stones B := fun b => h.onBoard b ∧ s (r.old b)

theorem stones_add {s : Stones A} {a : A} (on : g.onBoard a) :
    r.stones (s.add a) = (r.stones s).add (r.new a) := by
  funext b
  have := r.new_old b
  have := r.old_new a
  grind [stones, Stones.add]

theorem new_empty {a : A} (empty : g.IsEmpty own theirs a) :
    h.IsEmpty (r.stones own) (r.stones theirs) (r.new a) := by
  have := r.old_new a
  grind [stones, IsEmpty]

theorem old_empty {b : B} (empty : h.IsEmpty (r.stones own) (r.stones theirs) b) :
    ∃ a, g.IsEmpty own theirs a ∧ r.new a = b := by
  have := r.new_old b
  exact ⟨r.old b, by grind [stones, IsEmpty]⟩

/-- The renaming keeps the player's lines, whichever empty cells the player takes. -/
def KeepsLines (p : Player) (own theirs : Stones A) : Prop :=
  ∀ later : Stones A, (∀ a, own a → later a) → (∀ a, later a → own a ∨ g.IsEmpty own theirs a) →
    (g.HasLine p later ↔ h.HasLine p (r.stones later))

variable {r}

theorem KeepsLines.now (keeps : r.KeepsLines p own theirs) :
    g.HasLine p own ↔ h.HasLine p (r.stones own) :=
  keeps own (fun _ => id) fun _ => .inl

theorem KeepsLines.add_own (keeps : r.KeepsLines p own theirs) {a : A}
    (empty : g.IsEmpty own theirs a) : r.KeepsLines p (own.add a) theirs :=
  fun later _ _ => keeps later (by grind [Stones.add]) (by grind [Stones.add, IsEmpty])

theorem KeepsLines.add_theirs (keeps : r.KeepsLines p own theirs) (a : A) :
    r.KeepsLines p own (theirs.add a) :=
  fun later more _ => keeps later more (by grind [Stones.add, IsEmpty])

theorem wins (won : g.Wins p own theirs toMove) (mine : r.KeepsLines p own theirs)
    (yours : r.KeepsLines p.other theirs own) :
    h.Wins p (r.stones own) (r.stones theirs) toMove := by
  induction won with
  | line noLine hasLine => exact .line (mt yours.now.mpr noLine) (mine.now.mp hasLine)
  | move a noLine empty _ ih =>
    refine .move (r.new a) (mt yours.now.mpr noLine) (r.new_empty empty) ?_
    exact r.stones_add empty.1 ▸ ih (mine.add_own empty) (yours.add_theirs a)
  | replies noLine some _ ih =>
    refine .replies (mt yours.now.mpr noLine) (some.elim fun _ e => ⟨_, r.new_empty e⟩) ?_
    intro b free
    obtain ⟨a, empty, rfl⟩ := r.old_empty free
    exact r.stones_add empty.1 ▸
      ih a empty (mine.add_theirs a) (yours.add_own (isEmpty_comm.mp empty))

theorem wins_back {own' theirs' : Stones B} (won : h.Wins p own' theirs' toMove)
    (same : own' = r.stones own ∧ theirs' = r.stones theirs) (mine : r.KeepsLines p own theirs)
    (yours : r.KeepsLines p.other theirs own) : g.Wins p own theirs toMove := by
  induction won generalizing own theirs with
  | line noLine hasLine =>
    obtain ⟨rfl, rfl⟩ := same
    exact .line (mt yours.now.mp noLine) (mine.now.mpr hasLine)
  | move b noLine free _ ih =>
    obtain ⟨rfl, rfl⟩ := same
    obtain ⟨a, empty, rfl⟩ := r.old_empty free
    exact .move a (mt yours.now.mp noLine) empty
      (ih ⟨(r.stones_add empty.1).symm, rfl⟩ (mine.add_own empty) (yours.add_theirs a))
  | replies noLine some _ ih =>
    obtain ⟨rfl, rfl⟩ := same
    obtain ⟨a, empty, _⟩ := r.old_empty some.choose_spec
    exact .replies (mt yours.now.mp noLine) ⟨a, empty⟩ fun a empty =>
      ih _ (r.new_empty empty) ⟨rfl, (r.stones_add empty.1).symm⟩ (mine.add_theirs a)
        (yours.add_own (isEmpty_comm.mp empty))

theorem wins_iff (mine : r.KeepsLines p own theirs) (yours : r.KeepsLines p.other theirs own) :
    g.Wins p own theirs toMove ↔ h.Wins p (r.stones own) (r.stones theirs) toMove :=
  ⟨fun won => wins won mine yours, fun won => wins_back won ⟨rfl, rfl⟩ mine yours⟩

theorem reaches_iff (mine : r.KeepsLines p own theirs) (yours : r.KeepsLines p.other theirs own) :
    g.Reaches mustWin p own theirs toMove ↔
      h.Reaches mustWin p (r.stones own) (r.stones theirs) toMove := by
  cases mustWin
  · simp only [Reaches, yours.now, wins_iff yours (by simpa using mine)]
  · exact wins_iff mine yours

end Renaming
end Pencil.Mnk.Game
