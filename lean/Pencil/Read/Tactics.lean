import Pencil.Read.Words
import Pencil.Tactics.Planning

/-! Reads the claim and the steps of a Tactics certificate, and hands each to the checker. -/
namespace Pencil.Read.Tactics
open Pencil.Tactics

/-- Returns the number of rows, and the empty squares. The first row has the number `top`. -/
def readBoard (top : Nat) (word : Word) : Except String (Nat × List Square) := do
  let rows ← match word.keyword.splitOn "x" |>.map (·.toNat?) with
    | [some rows, some columns] =>
      if rows * columns > 128 || rows * columns == 0 then throw "a board has from 1 to 128 squares"
      pure (List.replicate rows (List.replicate columns '.'))
    | _ => pure ((word.split '/').map (·.keyword.toList))
  if rows.any (·.length != (rows.headD []).length) then throw "rows differ in length"
  if rows.flatten.length > 128 || rows.flatten.isEmpty
    then throw "a board has from 1 to 128 squares"
  if rows.flatten.any fun sign => sign != '.' && sign != 'x' then throw "a square is . or X"
  return (rows.length, rows.zipIdx.flatMap fun (signs, row) =>
    (signs.zipIdx.filter (·.1 == '.')).map fun (_, column) => (top + row, column))

/-- The boards of a sum are laid below each other, with a filled row between them. -/
def readSum (word : Word) : Except String (List Square) := do
  if word.isKeyword "!" then return []
  let (_, empty) ← (word.split '+').foldlM (init := (0, [])) fun (top, empty) board => do
    let (rows, more) ← readBoard top board
    return (top + rows + 1, empty ++ more)
  return empty

def readClaim (flags position outcome : List Word) : Except String Claim := do
  let rules ← match (flags.map (·.keyword)).mergeSort.map (·.splitOn "=") with
    | [["play", play], ["runs", runs]] =>
      let [some shortest, some longest] := (runs.splitOn "-").map (·.toNat?)
        | throw "the rule runs is written as in 1-4"
      if shortest == 0 || longest < shortest then throw "the rule runs is written as in 1-4"
      if play != "normal" && play != "misere" then throw "play is normal or misere"
      pure (Rules.mk shortest longest (play == "misere"))
    | _ => throw "the rules are play and runs"
  let [position] := position | throw "a position is one word"
  let (_, empty) ← readBoard 0 position
  match outcome.map (·.keyword) with
  | ["win"] => return ⟨rules, empty, 0, true⟩
  | ["loss"] => return ⟨rules, empty, 0, false⟩
  | [outcome, "nimber", nimber] =>
    let some nimber := nimber.toNat? | throw "a nimber is a whole number"
    if rules.misere then throw "misère play has no nimbers"
    if outcome != (if nimber == 0 then "loss" else "win")
      then throw "a position is lost just when its nimber is 0"
    return ⟨rules, empty, nimber, false⟩
  | _ => throw "the claim is win or loss, and may add a nimber"

/-- Prints the claim as it was read, so that a reader need not trust the parser. -/
def describeClaim (claim : Claim) : String :=
  let (rows, columns) :=
    claim.empty.foldl (fun (r, c) (row, column) => (max r (row + 1), max c (column + 1))) (1, 1)
  let board := (List.range rows).map fun row =>
    String.ofList ((List.range columns).map fun column => if (row, column) ∈ claim.empty then '.'
      else 'X')
  let heap := if claim.heap == 0 then "" else s!" the sum with a heap of {claim.heap}"
  s!"Tactics {"/".intercalate board}, runs={claim.rules.shortest}-{claim.rules.longest}, misere={claim.rules.misere}\n\
    The player to move {if claim.wins then "wins" else "loses"}{heap}."

structure Known (misere : Bool) where
  table : FactTable misere := {}
  steps : Array (UInt64 × Fact misere) := #[]

variable {misere : Bool}

def Known.add (known : Known misere) (key : UInt64) (fact : Option (Fact misere)) :
    Except String (Known misere) :=
  match known, fact with
  | ⟨table, steps⟩, some fact => return ⟨table.add key fact, steps.push (key, fact)⟩
  | _, none => throw "its reason does not hold"

def readStep (claim : Claim) (known : Known claim.rules.misere) (position : Word)
    (words : List Word) :
    Except String (Known claim.rules.misere) := do
  if position.isKeyword "position" then
    throw "this checker reads only searches, which --algorithm search writes"
  let part := Part.join (partsOf (claim.rules.allMoves (← readSum position)))
  let kind :: heap :: rest := words | throw "the step ends too soon"
  let heap ← heap.natIn 0 65535
  match kind.keyword, rest with
  | "is", [] => known.add part.key (proveLoss known.table.planner part.moves heap)
  | "not", by_ :: cited =>
    expectBy by_
    let cited ← cited.mapM fun word => return known.steps[(← word.natIn 1 known.steps.size) - 1]?
    let cited := cited.filterMap id
    let table : FactTable _ := cited.foldl (fun table (key, fact) => table.add key fact) {}
    let size := (cited.map (·.2.moves.length)).sum
    -- The move that is meant leaves the cited parts, and perhaps some pairs of equal parts.
    let planner moves heap := if moves.length < size || (moves.length - size) % 2 == 1 then .ended
      else table.planner moves heap
    known.add part.key (proveWin planner part.moves heap)
  | _, _ => throw "a step is PART is N, or PART not N by STEP..."

end Pencil.Read.Tactics
