import Pencil.Tactics.Checker
import Std.Data.HashMap

/-!
Splits a position into parts, and finds the facts that they match under rotation and reflection.
Its plans are verified, so a mistake here can only make the checker refuse a certificate.
-/
namespace Pencil.Tactics

/-- Moves the runs that overlap those of `frontier` from `rest` to the part. -/
partial def growPart (part frontier rest : List Run) : List Run × List Run :=
  match frontier with
  | [] => (part, rest)
  | run :: frontier =>
    let (near, far) := rest.partition run.overlaps
    growPart (run :: part) (near ++ frontier) far

partial def splitParts : List Run → List (List Run)
  | [] => []
  | run :: rest =>
    let (part, rest) := growPart [] [run] rest
    part :: splitParts rest

def boundingBox (moves : List Run) : Run :=
  moves.foldl (init := moves.headD ⟨0, 0, 0, 0⟩) fun box run =>
    ⟨min box.top run.top, min box.left run.left, max box.bottom run.bottom, max box.right run.right⟩

/-- The run's place in the box, under one of its eight symmetries. -/
@[inline] def Run.image (run box : Run) (symmetry : Nat) : Run :=
  let (top, bottom) := if symmetry % 2 == 0 then (run.top - box.top, run.bottom - box.top)
    else (box.bottom - run.bottom, box.bottom - run.top)
  let (left, right) := if symmetry / 2 % 2 == 0 then (run.left - box.left, run.right - box.left)
    else (box.right - run.right, box.right - run.left)
  if symmetry < 4 then ⟨top, left, bottom, right⟩ else ⟨left, top, right, bottom⟩

@[inline] def Run.code (run : Run) : Nat :=
  ((run.top * 256 + run.left) * 256 + run.bottom) * 256 + run.right

/-- The hashes of a part's moves are added, so they must be far from linear. -/
@[inline] def scramble (bits : UInt64) : UInt64 :=
  let round (bits : UInt64) := (bits ^^^ bits >>> 29) * 0x9e3779b97f4a7c15
  round (round (round (bits + 1)))

/-- Parts that are images of each other have the same key, and their moves in matching order. -/
structure Part where
  key : UInt64
  moves : List Run

def Part.of (moves : List Run) : Part :=
  let box := boundingBox moves
  let key (symmetry : Nat) : UInt64 :=
    moves.foldl (fun sum run => sum + scramble (run.image box symmetry).code.toUInt64) 0
  let (key, symmetry) := (List.range 8).foldl (init := (0, 0)) fun best symmetry =>
    let key := key symmetry
    if best.1 ≤ key then (key, symmetry) else best
  let coded := moves.map fun run => ((run.image box symmetry).code, run)
  ⟨key, (coded.mergeSort (·.1 ≤ ·.1)).map (·.2)⟩

def partsOf (moves : List Run) : List Part :=
  ((splitParts moves).map Part.of).mergeSort (·.key ≤ ·.key)

/-- In misère play, all the parts count as one. -/
def Part.join (parts : List Part) : Part :=
  match parts with
  | [part] => part
  | _ => ⟨parts.foldl (mixHash · ·.key) 0, parts.flatMap (·.moves)⟩

abbrev FactTable (misere : Bool) := Std.HashMap UInt64 (List (Fact misere))

variable {misere : Bool}

def FactTable.add (table : FactTable misere) (key : UInt64) (fact : Fact misere) :
    FactTable misere :=
  table.insert key (fact :: table.getD key [])

/-- `unsolved` holds the parts that no fact gives a nimber for. -/
def FactTable.planParts (table : FactTable misere) (heap : Nat) (unsolved : List Part) :
    List Part → Plan misere
  | [] =>
    let whole := Part.join unsolved.reverse
    match (table.getD whole.key []).find? fun fact => !fact.wins || fact.heap == heap with
    | some fact => .last whole.moves fact
    | none => .ended
  | part :: rest =>
    let single (_ : Unit) := match if misere then none else (table.getD part.key []).find?
      (!·.wins) with
      | some fact => .solved part.moves fact (table.planParts (heap ^^^ fact.heap) unsolved rest)
      | none => table.planParts heap (part :: unsolved) rest
    match rest with
    | twin :: others =>
      if twin.key == part.key && (!misere || part.moves.length == 1) then
        .twins part.moves twin.moves (table.planParts heap unsolved others)
      else single ()
    | [] => single ()

def FactTable.planner (table : FactTable misere) : Planner misere :=
  fun moves heap => table.planParts heap [] (partsOf moves)

end Pencil.Tactics
