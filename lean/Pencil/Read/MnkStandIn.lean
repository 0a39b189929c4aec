import Pencil.Read.MnkBoard

/-!
Reads the steps that name another board, and works out how it lies on the claim's. The checker
verifies the result, so a mistake here can only make it refuse a certificate.
-/
namespace Pencil.Read
open Mnk

def sideOf (claim : Claim) (axis : Nat) : Nat := (claim.rules.sides.getD axis none).getD 1000000

/-- Whether the claim's board must be turned for this to hold of its rows and columns. -/
def isTurned (claim : Claim) (fits : Nat → Nat → Bool) : Bool :=
  !fits (sideOf claim 0) (sideOf claim 1)

def turn {A : Type} (turned : Bool) (pair : A × A) : A × A := if turned then pair.swap else pair

/-- The number on `outer` of each cell of the claim's board, whose corner lies at the given place.
A cell that lies off `outer` gets a number of its own. -/
def matchCells (claim : Claim) (outer : Layout) (turned : Bool) (top left : Nat) (cell : Nat) :
    Nat :=
  let (row, column) := turn turned (cell / sideOf claim 1, cell % sideOf claim 1)
  if top + row < outer.rows && left + column < outer.columns
    then (top + row) * outer.columns + left + column
  else outer.size + cell

def readCarry (claim : Claim) (board : Word) : Except String (Step × Layout) := do
  let layout ← readLayout board
  let turned := isTurned claim fun rows columns =>
    if claim.outcome matches .win then layout.rows ≤ rows && layout.columns ≤ columns
    else rows ≤ layout.rows && columns ≤ layout.columns
  let place (cell : Nat) := if turned then (layout.point cell).reverse else layout.point cell
  return (.standIn (← readRules board true false) (fun _ => true)
    (matchCells claim layout turned 0 0) place, layout)

def readRange (claim : Claim) (isOpen : Bool) (innerBoard outerBoard : Word) :
    Except String (Step × Layout) := do
  let (inner, outer) := (← readLayout innerBoard, ← readLayout outerBoard)
  let rules ← readRules outerBoard claim.rules.weak false
  if (← readRules innerBoard false false).k != rules.k then throw "its boards must have the same k"
  let (top, left) := ((outer.rows - inner.rows) / 2, (outer.columns - inner.columns) / 2)
  if inner.rows + 2 * top != outer.rows || inner.columns + 2 * left != outer.columns then
    throw "the inner board must lie in the middle of the outer"
  let flags := Array.ofFn (n := outer.size) fun cell =>
    let (row, column) := (cell / outer.columns, cell % outer.columns)
    top ≤ row && row < top + inner.rows && left ≤ column && column < left + inner.columns
  let isInner (cell : Nat) := flags.getD cell false
  let fits (side inner outer : Nat) := inner ≤ side && (side ≤ outer || isOpen && inner < outer)
  let turned := isTurned claim fun rows columns =>
    fits rows inner.rows outer.rows && fits columns inner.columns outer.columns
  let (rows, columns) := turn turned (sideOf claim 0, sideOf claim 1)
  if isOpen then
    let (down, right) := if claim.stones.isEmpty then (top, left)
      else ((outer.rows - windowSide) / 2, (outer.columns - windowSide) / 2)
    let shift := Motion.shift down right
    return (.beyond rules isInner (if turned then Motion.transpose.andThen shift else shift), outer)
  let cellOf := matchCells claim outer turned ((outer.rows - rows) / 2)
    ((outer.columns - columns) / 2)
  return (.standIn rules isInner cellOf outer.point, outer)

def turnTiling (t : Tiling) : Tiling :=
  ⟨t.columns, t.rows, fun row column =>
    let cell := t.cell column row
    ⟨cell.number, cell.right, cell.down⟩⟩

def readTiling (claim : Claim) (board kind : Word) (rest : List Word) :
    Except String (Step × Layout) := do
  let tile ← readLayout board
  let (shear, shift, lines) ← match kind.keyword, rest with
    | "strip", lines => pure (0, 0, lines)
    | "shifted", shear :: shift :: lines | "mirrored", shear :: shift :: lines =>
      pure (← shear.int, ← shift.int, lines)
    | _, _ => throw "a layout is strip, shifted SHEAR SHIFT or mirrored SHEAR SHIFT"
  let isMirrored := kind.isKeyword "mirrored"
  -- A tile is named by the cell of its first row that has the number 0.
  let cell (row column : Int) : TileCell :=
    let (band, down) := (row / tile.rows, row % tile.rows)
    let sign := if isMirrored && band % 2 == 1 then -1 else 1
    let start := if !isMirrored then column - band * shift else if sign < 0 then shift - column
      else column
    let within := (start + down * shear) % tile.columns
    ⟨(down * tile.columns + within).toNat, -down, sign * (down * shear - within)⟩
  let bands := if isMirrored then 2 else tile.columns / Int.gcd shift tile.columns
  let tiling : Tiling := ⟨bands * tile.rows, tile.columns, cell⟩
  let turned := kind.isKeyword "strip" && isTurned claim fun rows _ => rows ≤ tile.rows
  return (.tiling tile.size (← lines.mapM tile.cells)
    (if turned then turnTiling tiling else tiling), tile)

/-- Each pair is a tile of the cells 0 and 1. -/
def readRepeating (period : Word) (pairs : List Word) : Except String Step := do
  let period ← period.natIn 1 32
  let mut cells : List ((Int × Int) × TileCell) := []
  for pair in pairs do
    let [row, column, down, right] ← (pair.split ',').mapM (·.int)
      | throw "a pair is ROW,COLUMN,DOWN,RIGHT"
    cells := ((row % period, column % period), ⟨0, 0, 0⟩) ::
      (((row + down) % period, (column + right) % period), ⟨1, -down, -right⟩) :: cells
  if !(cells.map (·.1)).Nodup then throw "two pairs share a cell"
  return .repeating ⟨period, period, fun row column => (cells.lookup (row, column)).getD ⟨2, 0, 0⟩⟩

end Pencil.Read
