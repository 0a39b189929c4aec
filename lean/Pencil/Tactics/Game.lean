/-!
The rules of Tactics and Cram, and what a certificate claims. The theorem
`Pencil.Tactics.check_sound` is about these definitions.
-/
namespace Pencil.Tactics

structure Rules where
  /-- A move fills from `shortest` to `longest` squares. Both are 2 in Cram. -/
  (shortest longest : Nat)
  /-- A player who cannot move wins. Otherwise that player loses. -/
  misere : Bool

/-- A row and a column. -/
abbrev Square := Nat × Nat

/-- The squares from one corner of a rectangle to the other. -/
structure Run where
  (top left bottom right : Nat)
  deriving DecidableEq, Hashable

def Run.has (run : Run) (square : Square) : Bool :=
  run.top ≤ square.1 && square.1 ≤ run.bottom && run.left ≤ square.2 && square.2 ≤ run.right

def Run.fill (run : Run) (empty : List Square) : List Square := empty.filter (!run.has ·)

def Run.length (run : Run) : Nat := run.bottom - run.top + (run.right - run.left) + 1

def Rules.IsMove (rules : Rules) (empty : List Square) (run : Run) : Prop :=
  (run.top = run.bottom ∧ run.left ≤ run.right ∨ run.left = run.right ∧ run.top ≤ run.bottom) ∧
    rules.shortest ≤ run.length ∧ run.length ≤ rules.longest ∧
    ∀ square, run.has square → square ∈ empty

/-- The player to move wins the sum of the position with these empty squares and a Nim heap. With a
heap of 0, that is the position itself. -/
def Rules.Wins (rules : Rules) (empty : List Square) (heap : Nat) : Prop :=
  (∃ run, ∃ _ : rules.IsMove empty run, ¬rules.Wins (run.fill empty) heap) ∨
    (∃ smaller, ∃ _ : smaller < heap, ¬rules.Wins empty smaller) ∨
    (rules.misere ∧ heap = 0 ∧ ∀ run, ¬rules.IsMove empty run)
termination_by empty.length + heap
decreasing_by
  · obtain ⟨straight, -, -, inside⟩ := ‹rules.IsMove empty run›
    have corner : run.has (run.top, run.left) := by grind [Run.has]
    exact Nat.add_lt_add_right
      (List.length_filter_lt_length_iff_exists.mpr ⟨_, inside _ corner, by simpa⟩) _
  · omega

structure Claim where
  rules : Rules
  empty : List Square
  /-- A position has the nimber n if its sum with a heap of n is lost. -/
  heap : Nat
  wins : Bool

def Claim.IsTrue (claim : Claim) : Prop := claim.rules.Wins claim.empty claim.heap ↔ claim.wins

end Pencil.Tactics
