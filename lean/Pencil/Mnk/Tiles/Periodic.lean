import Pencil.Mnk.Border.Geometry
import Pencil.Mnk.Theory.Tiles

/-!
A tiling of the plane that repeats, for the steps `tiling` and `repeating`. It is given as a table
of one period, and every line that starts within that period is tried.
-/
namespace Pencil.Mnk
open Game

/-- A cell's number in its tile, and the way from the cell to the one that names the tile. -/
structure TileCell where
  number : Nat
  down : Int
  right : Int
  deriving DecidableEq

structure Tiling where
  rows : Nat
  columns : Nat
  cell : Int → Int → TileCell

namespace Tiling
variable (t : Tiling)

def cellAt (row column : Int) : TileCell := t.cell (row % t.rows) (column % t.columns)

def locate (row column : Int) : (Int × Int) × Nat :=
  let cell := t.cellAt row column
  ((row + cell.down, column + cell.right), cell.number)

def period : List (Int × Int) :=
  (List.range t.rows).flatMap fun (row : Nat) => (List.range t.columns).map fun (column : Nat) =>
    (row, column)

/-- A cell is determined by its tile and its number. -/
def isOneToOne : Bool :=
  let cells := t.period.map fun (row, column) =>
    let cell := t.cell row column
    ((row + cell.down) % t.rows, (column + cell.right) % t.columns, cell)
  cells.all fun a => cells.all fun b =>
    a.2.2.number != b.2.2.number || a.1 != b.1 || a.2.1 != b.2.1 || a.2.2 == b.2.2

/-- A side that fits in one period does not repeat, so a line must end within it. -/
def mayLieOn (side : Option Nat) (period : Nat) (last : Int) : Bool :=
  side.all fun side => period < side || 0 ≤ last && last < side

def covers (rules : Rules) (gaps : List Gap) : Bool :=
  rules.IsFlat && 0 < t.rows && 0 < t.columns && t.isOneToOne &&
    t.period.all fun (row, column) => [-1, 0, 1].all fun (down : Int) =>
      [-1, 0, 1].all fun (right : Int) =>
      let last : Nat := rules.k - 1
      let cells := (List.range rules.k).map fun (i : Nat) =>
        t.locate (row + i * down) (column + i * right)
      down == 0 && right == 0 || !mayLieOn (rules.sides.getD 0 none) t.rows (row + last * down) ||
        !mayLieOn (rules.sides.getD 1 none) t.columns (column + last * right) ||
        cells.any fun (tile, _) => gaps.any (·.all fun c => cells.contains (tile, c))

variable {t}

theorem mem_period (rows : 0 < t.rows) (columns : 0 < t.columns) (row column : Int) :
    (row % t.rows, column % t.columns) ∈ t.period := by
  have := Int.emod_nonneg row (b := t.rows) (by omega)
  have := Int.emod_lt_of_pos row (b := t.rows) (by omega)
  have := Int.emod_nonneg column (b := t.columns) (by omega)
  have := Int.emod_lt_of_pos column (b := t.columns) (by omega)
  simp only [period, List.mem_flatMap, List.mem_map, List.mem_range, Prod.mk.injEq]
  exact ⟨(row % t.rows).toNat, by omega, (column % t.columns).toNat, by omega, by omega, by omega⟩

theorem locate_inj (rows : 0 < t.rows) (columns : 0 < t.columns) (checked : t.isOneToOne)
    {row column row' column' : Int} (same : t.locate row column = t.locate row' column') :
    row = row' ∧ column = column' := by
  simp only [isOneToOne, List.all_map, List.all_eq_true, Function.comp] at checked
  have := checked _ (mem_period rows columns row column) _ (mem_period rows columns row' column')
  simp only [locate, cellAt, Prod.mk.injEq] at same
  simp only [Int.emod_add_emod, same, bne_self_eq_false, Bool.false_or, beq_iff_eq] at this
  rw [this] at same
  omega

theorem mayLieOn_of {side : Option Nat} {sides : List (Option Nat)} {rest rest' : Point}
    {start offset : Int} (first : InBox (side :: sides) (start :: rest))
    (last : InBox (side :: sides) ((start + offset) :: rest')) (period : Nat) :
    mayLieOn side period (start % period + offset) ∧ InBox sides rest ∧ InBox sides rest' := by
  cases side with
  | none => exact ⟨rfl, first, last⟩
  | some side =>
    obtain ⟨_, _, first⟩ := first
    obtain ⟨_, _, last⟩ := last
    refine ⟨?_, first, last⟩
    by_cases period < side
    · simp [mayLieOn, *]
    · simp [mayLieOn, Int.emod_eq_of_lt (a := start) (b := period) ‹_› (by omega), *]

theorem covers_sound {claim : Claim} {gaps : List Gap} (checked : t.covers claim.rules gaps)
    (start : claim.IsEmpty) (blocked : ¬MakerWins gaps true) : ¬claim.ForcesLine .x := by
  rw [Claim.ForcesLine, Claim.stonesOf_empty start.1, Claim.stonesOf_empty start.1, start.2.2]
  simp only [covers, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true (l := t.period),
    List.all_eq_true (l := [(-1 : Int), 0, 1])] at checked
  obtain ⟨⟨⟨⟨flat, rows⟩, columns⟩, distinct⟩, lines⟩ := checked
  refine HasTileGaps.not_wins (locate := fun a : Point => t.locate (a.getD 0 0) (a.getD 1 0))
    (gaps := fun _ => gaps) (fun a b on on' same => ?_) (fun l counts _ => ?_) fun _ => blocked
  · obtain ⟨_, _, rfl⟩ := eq_pair ((InBox.length on).trans flat.1)
    obtain ⟨_, _, rfl⟩ := eq_pair ((InBox.length on').trans flat.1)
    simpa using locate_inj rows columns distinct same
  obtain ⟨-, on, -, row, column, down, right, step, cells⟩ := flat.counts_iff.mp counts
  simp only [cells, List.forall_mem_map, List.mem_range] at on
  have first := on 0 flat.2.2
  have last := on (claim.rules.k - 1) (by have := flat.2.2; omega)
  have found := lines _ (mem_period rows columns row column) down (by simpa using step.1) right
    (by simpa using step.2.1)
  obtain ⟨height, width, sides⟩ : ∃ height width, claim.rules.sides = [height, width] :=
    match claim.rules.sides, flat.1 with | [height, width], _ => ⟨height, width, rfl⟩
  simp only [sides, along, Int.natCast_zero, Int.zero_mul, Int.add_zero] at first last
  obtain ⟨high, first, last⟩ := mayLieOn_of first last t.rows
  have wide := (mayLieOn_of first last t.columns).1
  simp only [sides, List.getD_cons_zero, List.getD_cons_succ, high, wide, Bool.not_true,
    Bool.or_false,
    Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, List.any_eq_true, List.all_eq_true,
    List.contains_iff_mem] at found
  obtain ⟨⟨tile, _⟩, -, gap, mem, inside⟩ := found.resolve_left (by have := step.2.2; omega)
  refine ⟨(tile.1 + (row - row % t.rows), tile.2 + (column - column % t.columns)), gap, mem,
    fun c h => ?_⟩
  obtain ⟨i, few, located⟩ := List.mem_map.mp (inside c h)
  refine ⟨_, cells ▸ List.mem_map_of_mem few, id, ?_⟩
  simp only [locate, cellAt, Int.emod_add_emod, Prod.mk.injEq] at located
  obtain ⟨rfl, rfl⟩ := located
  simp only [locate, cellAt, along, List.getD_cons_zero, List.getD_cons_succ, Prod.mk.injEq,
    and_true]
  omega

end Tiling
end Pencil.Mnk
