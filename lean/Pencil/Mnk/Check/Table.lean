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

/-- One player's lines, by the cells that they contain. -/
structure LineIndex where
  through : Array (List (Line Nat))
  /-- No line has fewer cells. -/
  shortest : Nat

def LineIndex.of (size : Nat) (lines : List (Line Nat)) : LineIndex :=
  ⟨.ofFn (n := size) fun c => lines.filter (hasCell ·.cells c),
    (lines.map (·.cells.length)).min?.getD size⟩

structure Table where
  size : Nat
  xLines : List (Line Nat)
  oLines : List (Line Nat)
  all_within : ∀ l ∈ xLines ++ oLines, l.IsWithin size
  /-- The rest is computed once, because most steps need it. -/
  cells : List Nat := List.range size
  isFreestyle : Bool := (xLines ++ oLines).all (·.flanks.isEmpty)
  xIndex : LineIndex := .of size xLines
  oIndex : LineIndex := .of size oLines
  cells_eq : cells = List.range size := by rfl
  isFreestyle_eq : isFreestyle = (xLines ++ oLines).all (·.flanks.isEmpty) := by rfl
  index_eq : xIndex = .of size xLines ∧ oIndex = .of size oLines := by exact ⟨rfl, rfl⟩

namespace Table

def make? (size : Nat) (xLines oLines : List (Line Nat)) :
    Option { t : Table // t.size = size ∧ t.xLines = xLines ∧ t.oLines = oLines } :=
  if within : ∀ l ∈ xLines ++ oLines, l.IsWithin size then
    some ⟨{ size, xLines, oLines, all_within := within }, rfl, rfl, rfl⟩
  else none

variable (t : Table)

def lines (p : Player) : List (Line Nat) := linesOf t.xLines t.oLines p

def index : Player → LineIndex
  | .x => t.xIndex
  | .o => t.oIndex

@[inline] def through (p : Player) (c : Nat) : List (Line Nat) := (t.index p).through.getD c []

def game : Game Nat := ⟨(· < t.size), fun p l => l ∈ t.lines p⟩

@[simp, grind =] theorem onBoard_iff (c : Nat) : t.game.onBoard c ↔ c < t.size := .rfl

@[simp, grind =] theorem counts_iff (p : Player) (l : Line Nat) :
    t.game.counts p l ↔ l ∈ t.lines p := .rfl

@[simp, grind =] theorem mem_cells (c : Nat) : c ∈ t.cells ↔ c < t.size := by simp [t.cells_eq]

variable {t}

theorem within {p : Player} {l : Line Nat} (mem : l ∈ t.lines p) : l.IsWithin t.size :=
  t.all_within l (by cases p <;> simp_all [lines, linesOf])

theorem index_of (p : Player) : t.index p = .of t.size (t.lines p) := by
  cases p <;> simp [index, t.index_eq, lines, linesOf]

theorem mem_through {p : Player} {c : Nat} {l : Line Nat} (on : c < t.size) :
    l ∈ t.through p c ↔ l ∈ t.lines p ∧ c ∈ l.cells := by
  simp [through, index_of, LineIndex.of, on]

theorem shortest_le {p : Player} {l : Line Nat} (mem : l ∈ t.lines p) :
    (t.index p).shortest ≤ l.cells.length := by
  rw [index_of]
  exact List.min?_getD_le_of_mem (List.mem_map_of_mem mem)

theorem freestyle (free : t.isFreestyle) : t.game.IsFreestyle := by
  intro p l mem
  rw [t.isFreestyle_eq, List.all_eq_true] at free
  simpa using free l (by cases p <;> simp_all [lines, linesOf])

end Table
end Pencil.Mnk
