import Pencil.Mnk.Checker
import Pencil.Read.Words

/-! Reads m,n,k boards, their cells and marks, and the claim. -/
namespace Pencil.Read
open Mnk

def readRules (word : Word) (weak exact : Bool) : Except String Rules := do
  let side (word : Word) := if word.isKeyword "inf" then pure none else some <$> word.natIn 1 32
  match word.split '^', word.split ',' with
  | [k, dimensions], _ =>
    let (k, dimensions) := (← k.natIn 1 1024, ← dimensions.natIn 1 10)
    if k ^ dimensions > 1024 then throw "a cube has at most 1,024 cells"
    return ⟨.replicate dimensions (some k), k, weak, exact⟩
  | _, [rows, columns, k] => return ⟨[← side rows, ← side columns], ← k.natIn 1 1024, weak, exact⟩
  | _, _ => throw "a board is m,n,k or k^d"

/-- How the cells of a finite board are written. A cube has k cells in a row. -/
structure Layout where
  rows : Nat
  columns : Nat
  /-- The dimensions of a cube, or 0 for a rectangle. -/
  dimensions : Nat

def readLayout (word : Word) : Except String Layout := do
  let rules ← readRules word false false
  match word.split '^', rules.sides with
  | [_], [rows, columns] => return ⟨rows.getD 0, columns.getD 0, 0⟩
  | _, sides => return ⟨rules.k ^ (sides.length - 1), rules.k, sides.length⟩

namespace Layout
variable (layout : Layout)

def size : Nat := layout.rows * layout.columns

def point (cell : Nat) : Point := [(cell / layout.columns : Nat), (cell % layout.columns : Nat)]

def cell (word : Word) : Except String Nat := do
  let unknown (_ : Unit) := s!"\"{word.text}\" is no cell of the board"
  if layout.dimensions > 0 then
    let parts := word.split '.'
    if parts.length != layout.dimensions then throw (unknown ())
    return ← parts.foldlM
      (fun cell part => do pure (cell * layout.columns + (← part.natIn 1 layout.columns) - 1)) 0
  let mut column := 0
  let mut row := 0
  for byte in word do
    if row == 0 && (byte ||| 32) - 97 < 26 then column := 26 * column + ((byte ||| 32) - 96).toNat
    else if byte - 48 < 10 then row := 10 * row + (byte - 48).toNat
    else throw (unknown ())
  if row == 0 || row > layout.rows || column == 0 || column > layout.columns then throw (unknown ())
  return (layout.rows - row) * layout.columns + column - 1

def cells (word : Word) : Except String (List Nat) := (word.split '-').mapM layout.cell

/-- The level of each sign, or 255 for a byte that is none. -/
def levels (winner loser : Char) : ByteArray := .mk <| .ofFn (n := 256) fun byte =>
  let sign := (Char.ofNat byte).toUpper
  if sign == winner then 6 else if sign == loser then 5
  else ((['1', '2', '3', '4', '.'].idxOf? sign).getD 255).toUInt8

def xLevels := levels 'X' 'O'
def oLevels := levels 'O' 'X'

/-- Stops at the first byte that is out of place. -/
partial def scanMarks (word levels : @& ByteArray) (columns at_ left : Nat) (marks : ByteArray) :
    ByteArray :=
  if h : at_ < word.size then
    if left == 0 then
      if word[at_] == '/'.toUInt8 then scanMarks word levels columns (at_ + 1) columns marks
      else marks
    else
      let level := levels[word[at_].toNat]!
      if level == 255 then marks
      else scanMarks word levels columns (at_ + 1) (left - 1) (marks.push level)
  else marks

def marks (winner : Player) (word : Word) : Except String Marks := do
  let levels := if winner == .x then xLevels else oLevels
  let marks := scanMarks word levels layout.columns 0 layout.columns
    (.emptyWithCapacity layout.size)
  if marks.size != layout.size || word.size + 1 != layout.size + layout.rows then
    throw "the board has the wrong shape, or an unknown sign"
  return ⟨marks⟩

end Layout

/-- On the plane, stones are written as on a board of this side. -/
def windowSide := 15

def readStones (rules : Rules) (layout : Layout) (word : Word) :
    Except String (List (Point × Player)) := do
  if layout.dimensions > 0 then
    let cells ← (word.split ',').mapM layout.cell
    if !cells.Nodup then throw "a cell is taken twice"
    return cells.mapIdx fun move cell =>
      ((pointsOf rules.sides).getD cell [], if move % 2 == 0 then .x else .o)
  let layout := if rules.sides == [none, none] then ⟨windowSide, windowSide, 0⟩ else layout
  let marks ← layout.marks .x word
  if marks.bytes.data.any (· < 4) then throw "the board has an unknown sign"
  return ((List.range layout.size).filter (marks.level · > 4)).map fun cell =>
    (layout.point cell, if marks.level cell == 6 then .x else .o)

/-- The arguments are the words after `rules`, `position` and `claim`. -/
def readClaim (flags position outcome : List Word) : Except String (Claim × Layout) := do
  let flags := flags.map (·.keyword)
  let flag (name : String) := match flags.filter (·.startsWith (name ++ "=")) with
    | [] => pure false
    | [given] => if given == name ++ "=true" then pure true
      else if given == name ++ "=false" then pure false else throw s!"{name} is true or false"
    | _ => throw s!"the rule {name} is given twice"
  let isRule (flag : String) := flag.startsWith "weak=" || flag.startsWith "exact="
  if let some unknown := flags.find? (!isRule ·) then
    throw s!"{unknown} is an unknown rule"
  let [position] := position | throw "a position is one word"
  let board :: stones := position.split ':' | throw "the position is missing"
  let rules ← readRules board (← flag "weak") (← flag "exact")
  let layout ← readLayout board
  let stones ← match stones with
    | [] => pure []
    | [stones] => readStones rules layout stones
    | _ => throw "a position has at most one colon"
  let xs := stones.countP (·.2 == .x)
  if 2 * xs != stones.length && 2 * xs != stones.length + 1 then
    throw "no game reaches this position: X starts, and so has as many stones as O or one more"
  let outcome ← match outcome.map (·.keyword) with
    | ["win"] => pure Outcome.win
    | ["loss"] => pure .loss
    | ["draw"] => pure .draw
    | _ => throw "the claim is win, loss or draw"
  let claim : Claim := ⟨rules, stones, if 2 * xs == stones.length then .x else .o, outcome⟩
  if !stones.isEmpty && (Board.make? claim.rules).any (·.hasRootLine claim.mover) then
    throw "no game reaches this position: the player to move has a line already"
  return (claim, layout)

/-- Prints the claim as it was read, so that a reader need not trust the parser. -/
def describeClaim (claim : Claim) : String :=
  let name (p : Player) := if p == .x then "X" else "O"
  let sides := " by ".intercalate (claim.rules.sides.map (·.elim "inf" toString))
  let stones (p : Player) := match claim.stones.filter (·.2 == p) with
    | [] => ""
    | own =>
      let points := own.map fun (stone : Point × Player) => toString stone.1
      s!"\n{name p} has {", ".intercalate points}."
  let outcome := match claim.outcome with
    | .win => "wins"
    | .loss => "loses"
    | .draw => "draws"
  s!"{claim.rules.k} in a row on {sides}, weak={claim.rules.weak}, exact={claim.rules.exact}\
    {stones .x}{stones .o}\n{name claim.mover} is to move, and {outcome}."

end Pencil.Read
