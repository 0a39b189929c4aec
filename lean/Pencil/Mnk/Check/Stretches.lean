import Pencil.Mnk.Check.Marks

/-! Counts cells by their levels on two boards, after one pass over the cells. -/
namespace Pencil.Mnk

/-- A number of cells that have the same levels in `known` and `wanted`. -/
structure Stretch where
  (known wanted count : Nat)

/-- Adds the cells to `done`. Neighbours mostly have equal levels, so the list is short. -/
def stretches (known wanted : @& Marks) (level level' count : Nat) (done : List Stretch) :
    @& List Nat → List Stretch
  | [] => ⟨level, level', count⟩ :: done
  | c :: rest =>
    if known.level c = level ∧ wanted.level c = level' then
      stretches known wanted level level' (count + 1) done rest
    else stretches known wanted (known.level c) (wanted.level c) 1
      (⟨level, level', count⟩ :: done) rest

@[specialize] def countCells (p : Nat → Nat → Bool) (count : Nat) : @& List Stretch → Nat
  | [] => count
  | s :: rest => countCells p (if p s.known s.wanted then count + s.count else count) rest

theorem countCells_add (p : Nat → Nat → Bool) (count : Nat) (list : List Stretch) :
    countCells p count list = count + countCells p 0 list := by
  induction list generalizing count with
  | nil => rfl
  | cons s rest ih =>
    rw [countCells, countCells, ih, ih (ite ..)]
    split <;> omega

theorem countCells_stretches (p : Nat → Nat → Bool) (known wanted : Marks)
    (level level' count : Nat)
    (done : List Stretch) (cells : List Nat) :
    countCells p 0 (stretches known wanted level level' count done cells) = countCells p 0 done +
      (if p level level' then count else 0) + cells.countP fun c =>
        p (known.level c) (wanted.level c) := by
  have cons (s : Stretch) (rest) :
      countCells p 0 (s :: rest) = countCells p 0 rest + if p s.known s.wanted then s.count
        else 0 := by
    rw [countCells, countCells_add]
    split <;> omega
  fun_induction stretches known wanted level level' count done cells <;> grind

def stretchesOf (t : Table) (known wanted : Marks) : List Stretch :=
  stretches known wanted 0 0 0 [] t.cells

theorem countCells_eq (p : Nat → Nat → Bool) (t : Table) (known wanted : Marks) (count : Nat) :
    countCells p count (stretchesOf t known wanted) =
      count + t.cells.countP fun c => p (known.level c) (wanted.level c) := by
  rw [countCells_add, stretchesOf, countCells_stretches]
  simp [countCells]

end Pencil.Mnk
