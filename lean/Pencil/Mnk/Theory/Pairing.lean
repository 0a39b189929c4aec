import Pencil.Mnk.Theory.Simulation

/-!
X can block lines with pairs while it attacks elsewhere. Whenever O takes a paired cell, X takes its
partner, and O is to move again. So X may ignore the lines that contain a pair, if it counts all the
paired cells as O's.
-/
namespace Pencil.Mnk.Game
variable {A : Type} {g : Game A} {own theirs : Stones A} {toMove : Bool}

/-- The game `fewer` is `g`, except that some of O's lines do not count. -/
structure Restricts (fewer g : Game A) : Prop where
  onBoard : fewer.onBoard = g.onBoard
  xLines : ∀ l, g.counts .x l → fewer.counts .x l
  lines : ∀ p l, fewer.counts p l → g.counts p l

def blockPair (g : Game A) (a b : A) : Game A :=
  ⟨g.onBoard, fun p l => g.counts p l ∧ (p = .o → ¬(a ∈ l.cells ∧ b ∈ l.cells))⟩

theorem Wins.pair (free : g.IsFreestyle) {a b : A} (distinct : a ≠ b) {given : Stones A}
    (won : (g.blockPair a b).Wins .x own given toMove)
    (same : ∀ c, given c ↔ c = a ∨ c = b ∨ theirs c)
    (empty : g.IsEmpty own theirs a ∧ g.IsEmpty own theirs b) : g.Wins .x own theirs toMove := by
  have safe {own given theirs} (noLine : ¬(g.blockPair a b).HasLine .o given)
      (same : ∀ c, given c ↔ c = a ∨ c = b ∨ theirs c) (empty : g.IsEmpty own theirs a) :
      ¬g.HasLine .o theirs := fun ⟨l, counts, cells, _⟩ =>
    noLine ⟨l, ⟨counts, fun _ both => empty.2.2 (cells a both.1)⟩, by
      grind, by simp [free _ _ counts]⟩
  induction won generalizing theirs with
  | line noLine hasLine =>
    exact .line (safe noLine same empty.1) (hasLine.imp fun _ h => ⟨h.1.1, h.2⟩)
  | move c noLine free' _ ih =>
    simp only [IsEmpty, blockPair, Stones.add] at *
    exact .move c (safe noLine same empty.1) (by unfold IsEmpty; grind) (ih same (by grind))
  | @replies own given noLine some all ih =>
    refine .replies (safe noLine same empty.1) ⟨a, empty.1⟩ fun c free' => ?_
    by_cases paired : c = a ∨ c = b
    · obtain ⟨d, other⟩ : ∃ d, c = a ∧ d = b ∨ c = b ∧ d = a := by
        rcases paired with h | h
        · exact ⟨b, .inl ⟨h, rfl⟩⟩
        · exact ⟨a, .inr ⟨h, rfl⟩⟩
      have answered : g.Wins .x (own.add d) (theirs.add c) false := by
        refine Simulation.wins (partner := Eq) (.replies noLine some all)
          ⟨fun p l counts => free p l counts.1, free, by grind,
            fun l counts live => ⟨l, counts.1, ?_⟩, fun l counts live => ⟨l, ⟨counts, ?_⟩, ?_⟩⟩
        all_goals clear ih all safe
        all_goals simp only [View.IsEmpty, IsEmpty, blockPair, Stones.add] at *
        all_goals grind
      exact .move d answered.no_line (by clear ih all safe; grind [IsEmpty, Stones.add]) answered
    · clear all safe
      simp only [IsEmpty, blockPair, Stones.add] at *
      exact ih c (by grind) (by simp only [Stones.add]; grind) (by simp only [Stones.add]; grind)

def pairedCells (pairs : List (A × A)) : List A := pairs.flatMap fun pair => [pair.1, pair.2]

theorem Wins.pairs (free : g.IsFreestyle) {pairs : List (A × A)}
    (distinct : (pairedCells pairs).Nodup)
    (empty : ∀ c ∈ pairedCells pairs, g.IsEmpty own theirs c)
    (won : ∀ fewer : Game A, fewer.Restricts g →
      (∀ l, fewer.counts .o l → ∀ pair ∈ pairs, ¬(pair.1 ∈ l.cells ∧ pair.2 ∈ l.cells)) →
      fewer.Wins .x own (fun c => c ∈ pairedCells pairs ∨ theirs c) toMove) :
    g.Wins .x own theirs toMove := by
  induction pairs generalizing g theirs with
  | nil => simpa [pairedCells] using won g ⟨rfl, fun _ => id, fun _ _ => id⟩ (by simp)
  | cons pair pairs ih =>
    obtain ⟨a, b⟩ := pair
    have cells : pairedCells ((a, b) :: pairs) = a :: b :: pairedCells pairs := rfl
    simp only [cells, List.nodup_cons, List.mem_cons, forall_eq_or_imp, not_or] at distinct empty
    refine Wins.pair free distinct.1.1 (ih (fun p l counts => free p l counts.1) distinct.2.2 ?_ ?_)
      (fun _ => .rfl) ⟨empty.1, empty.2.1⟩
    · intro c mem
      obtain ⟨on, _, _⟩ := empty.2.2 c mem
      exact ⟨on, ‹_›, by grind⟩
    · intro fewer part blocked
      have same : (fun c => c ∈ pairedCells pairs ∨ c = a ∨ c = b ∨ theirs c) =
          fun c => c ∈ pairedCells ((a, b) :: pairs) ∨ theirs c := by
        funext c
        grind
      exact same ▸ won fewer ⟨part.onBoard, fun l counts => part.xLines l ⟨counts, nofun⟩,
        fun p l counts => (part.lines p l counts).1⟩ fun l counts =>
          List.forall_mem_cons.mpr ⟨(part.lines _ l counts).2 rfl, blocked l counts⟩

end Pencil.Mnk.Game
