import Pencil.Mnk.Check.Minimal
import Pencil.Mnk.Theory.Simulation

/-! A finite game whose cells are numbers and whose lines are listed. Statements are about one. -/
namespace Pencil.Mnk

def Line.IsWithin (l : Line Nat) (size : Nat) : Prop :=
  l.cells.Nodup ∧ (∀ c ∈ l.cells, c < size) ∧ ∀ c ∈ l.flanks, c < size

instance (l : Line Nat) (size : Nat) : Decidable (l.IsWithin size) := by
  unfold Line.IsWithin; infer_instance

/-- Whoever completes `outer` also completes `inner`. -/
def Line.isPartOf (inner outer : Line Nat) : Bool :=
  isSubset inner.cells outer.cells && isSubset inner.flanks outer.flanks

def Line.map {A B : Type} (f : A → B) (l : Line A) : Line B := ⟨l.cells.map f, l.flanks.map f⟩

def linesOf (xLines oLines : List (Line Nat)) : Player → List (Line Nat)
  | .x => xLines
  | .o => oLines

structure Table where
  size : Nat
  xLines : List (Line Nat)
  oLines : List (Line Nat)
  /-- These two are computed once, because most steps need them. -/
  cells : List Nat
  isFreestyle : Bool
  cells_eq : cells = List.range size
  isFreestyle_eq : isFreestyle = (xLines ++ oLines).all (·.flanks.isEmpty)
  all_within : ∀ l ∈ xLines ++ oLines, l.IsWithin size

namespace Table

def make? (size : Nat) (xLines oLines : List (Line Nat)) :
    Option { t : Table // t.size = size ∧ t.xLines = xLines ∧ t.oLines = oLines } :=
  if within : ∀ l ∈ xLines ++ oLines, l.IsWithin size then
    some ⟨⟨size, xLines, oLines, _, _, rfl, rfl, within⟩, rfl, rfl, rfl⟩
  else none

variable (t : Table)

def lines (p : Player) : List (Line Nat) := linesOf t.xLines t.oLines p

def game : Game Nat := ⟨(· < t.size), fun p l => l ∈ t.lines p⟩

@[simp, grind =] theorem onBoard_iff (c : Nat) : t.game.onBoard c ↔ c < t.size := .rfl

@[simp, grind =] theorem counts_iff (p : Player) (l : Line Nat) :
    t.game.counts p l ↔ l ∈ t.lines p := .rfl

@[simp, grind =] theorem mem_cells (c : Nat) : c ∈ t.cells ↔ c < t.size := by simp [t.cells_eq]

variable {t}

theorem within {p : Player} {l : Line Nat} (mem : l ∈ t.lines p) : l.IsWithin t.size :=
  t.all_within l (by cases p <;> simp_all [lines, linesOf])

theorem freestyle (free : t.isFreestyle) : t.game.IsFreestyle := by
  intro p l mem
  rw [t.isFreestyle_eq, List.all_eq_true] at free
  simpa using free l (by cases p <;> simp_all [lines, linesOf])

end Table
end Pencil.Mnk
