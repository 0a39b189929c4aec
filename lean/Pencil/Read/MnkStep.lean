import Pencil.Read.MnkStandIn

/-! Reads one step of an m,n,k certificate. -/
namespace Pencil.Read
open Mnk

def readPairs (layout : Layout) (pairs : Array (Nat × Nat)) : List Word → Except String Reason
  | [] => return .pairs pairs.toList .none
  | word :: rest => do
    match rest with
    | [] => if word.isKeyword "potential" then return .pairs pairs.toList .potential
    | [cited] => if word.isKeyword "and" then return .pairs pairs.toList (.step (← cited.nat))
    | _ => pure ()
    let [a, b] ← layout.cells word | throw "a pair is two cells"
    readPairs layout (pairs.push (a, b)) rest

def readReason (layout : Layout) (kind : Word) (words : List Word) : Except String Reason := do
  match kind.keyword, words with
  | "move", [cell, cited] => return .move (← layout.cell cell) (← cited.nat)
  | "threats", cells => return .threats (← cells.mapM layout.cell)
  | "replies", cited => return .replies (← cited.mapM (·.nat))
  | "image", [symmetry, cited] => return .image (← symmetry.nat) (← cited.nat)
  | "pairs", pairs => readPairs layout #[] pairs
  | _, _ => throw "a reason is move CELL STEP, threats, replies, pairs or image SYMMETRY STEP"

def readStatement (layout : Layout) (winner : Player) : List Word → Except String Step
  | aim :: turn :: board :: by_ :: kind :: rest => do
    let aim ← match aim.keyword with
      | "wins" => pure Aim.wins
      | "holds" => pure .holds
      | "blocks" => pure .blocks
      | _ => throw "an aim is wins, holds or blocks"
    let first ← match turn.keyword with
      | "first" => pure true
      | "second" => pure false
      | _ => throw "the winner moves first or second"
    expectBy by_
    return .statement ⟨winner, aim, first, ← layout.marks winner board⟩
      (← readReason layout kind rest)
  | _ => throw "the step ends too soon"

/-- The board that the last step was about. `margin` is the depth of its left border. -/
structure Place where
  layout : Layout
  margin : Nat := 0

def readStep (claim : Claim) (place : Place) (kind : Word) (words : List Word) :
    Except String (Step × Place) := do
  let layout := place.layout
  let moved (named : Step × Layout) : Step × Place := (named.1, { layout := named.2 })
  match kind.keyword, words with
  | "x", words => return (← readStatement layout .x words, place)
  | "o", words => return (← readStatement layout .o words, place)
  | "symmetry", cells => return (.symmetry (← cells.mapM layout.cell), place)
  | "position", [by_, cited] => expectBy by_; return (.position (← cited.nat), place)
  | "stealing", [] => return (.stealing, place)
  | "carry", [board] => moved <$> readCarry claim board
  | "between", [inner, outer] => moved <$> readRange claim false inner outer
  | "beyond", [inner, outer] =>
    let (step, layout) ← readRange claim true inner outer
    return (step, ⟨layout, (layout.columns - (← readLayout inner).columns) / 2⟩)
  | "tiling", board :: kind :: rest => moved <$> readTiling claim board kind rest
  | "repeating", period :: pairs => return (← readRepeating period pairs, place)
  | "groups", groups =>
    return (.groups (← groups.mapM fun group => (group.split ';').mapM layout.cells), place)
  | "opening", [first, reply, by_, cited] =>
    expectBy by_
    return (.opening (← layout.cell first) (← layout.cell reply) (← cited.nat), place)
  | "distant", first :: second :: by_ :: cited =>
    expectBy by_
    let first ← layout.cell first
    return (.distant first (← layout.cell second) (first % layout.columns + 1 - place.margin)
      (← cited.mapM (·.nat)), place)
  | "plane", [] => return (.plane, place)
  | _, _ => throw s!"this is no step that starts with \"{kind.text}\""

end Pencil.Read
