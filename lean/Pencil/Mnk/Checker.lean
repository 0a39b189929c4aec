import Pencil.Mnk.Facts
import Pencil.Mnk.Section
import Pencil.Mnk.Tiles.Groups

/-!
The checker, and the theorem that it accepts only true claims. Its state holds a proof of
everything that it has accepted, so any list of steps is safe, and the parser needs no trust.
-/
namespace Pencil.Mnk

/-- Cells are numbers on the board of the step's section. -/
inductive Step
  | statement (s : Statement) (reason : Reason)
  | symmetry (images : List Nat)
  | position (cited : Nat)
  | stealing
  /-- This stands for `carry` and `between`. -/
  | standIn (rules : Rules) (isInner : Nat → Bool) (cellOf : Nat → Nat) (place : Nat → Point)
  | tiling (cells : Nat) (lines : List Gap) (tiling : Tiling)
  | repeating (tiling : Tiling)
  | groups (groups : List (List Gap))
  | beyond (rules : Rules) (isInner : Nat → Bool) (motion : Motion)
  | opening (first reply cited : Nat)
  | distant (first second distance : Nat) (cited : List Nat)
  | plane

structure Checker (claim : Claim) where
  setting : Setting claim
  known : Entries setting
  facts : Facts claim

/-- Fails with the message unless the condition holds. -/
@[inline] def require (condition : Prop) [Decidable condition] (message : String) :
    Except String (PLift condition) :=
  if holds : condition then .ok ⟨holds⟩ else .error message

@[inline] def orFail {A : Type} (value : Option A) (message : String) : Except String A :=
  value.elim (.error message) .ok

variable {claim : Claim}

/-- The step `position`, with the statement that it cites. -/
def provePosition (setting : Setting claim) (s : Statement) (proved : setting.IsTrue s)
    (facts : Facts claim) : Except String (Facts claim) := do
  let message := "the step that it cites does not cover the position"
  let notCarried := "the result does not carry to the claim's board"
  let ⟨turn⟩ ← require (s.first = (s.winner == claim.mover)) message
  match setting, proved with
  | .own board, proved =>
    let ⟨covered⟩ ← require (s.covers board.table (board.rootMarks s.winner)) message
    return facts.addReached _ _ <| board.root_reaches _ <|
      turn ▸ Statement.covers_sound proved covered _ _ (board.root_fits _)
  | .standIn board table cellOf, proved =>
    let ⟨covered⟩ ← require (s.covers table (.bare table)) message
    let ⟨empty⟩ ← require (claim.stones = []) notCarried
    let ⟨carried⟩ ← require (carries table board.table cellOf s.winner) notCarried
    return facts.addReached (s.aim == .wins) s.winner <| board.root_reaches _ <| by
      rw [board.rootStones_empty empty, board.rootStones_empty empty, ← turn]
      exact carries_sound carried (Statement.covers_sound proved covered)
  | .part table place, proved =>
    let ⟨covered⟩ ← require (s.covers table (.bare table)) message
    let ⟨empty, wins, winner⟩ ← require (claim.stones = [] ∧ s.aim = .wins ∧ s.winner = .x) message
    let ⟨carried⟩ ← require (carriesWeakWin table claim.rules place) notCarried
    return facts.addReached true .x <| by
      have won := Statement.covers_sound proved covered
      rw [wins, turn, winner] at won
      rw [Claim.Reaches, Claim.stonesOf_empty empty, Claim.stonesOf_empty empty]
      exact carriesWeakWin_sound carried won
  | .tile table tiling, proved =>
    let gaps := losersGaps table s.winner s.marks
    let ⟨empty, blocks, second⟩ ←
      require (claim.IsEmpty ∧ s.aim = .blocks ∧ s.first = false) message
    let ⟨tiled⟩ ← require (tiling.covers claim.rules gaps) "a line has no short line that O blocks"
    return facts.add (.forcesNoLine .x) <| Tiling.covers_sound tiled empty <| by
      simpa [Setting.IsTrue, Statement.IsTrue, Setting.table, blocks, second] using proved
  | .beyond outer motion, proved =>
    let ⟨lies⟩ ← require (outer.LiesOver claim.rules motion) "the claim's board is not in the range"
    let ⟨covered⟩ ← require
      (s.winner = .x ∧ (outer.frame lies).coversStones s.marks claim.stones) message
    return facts.addReached true .x <| by
      have := Frame.coversStones_sound _ covered.2 proved
      rwa [turn, covered.1] at this
  | .infinite, _ => throw message

namespace BorderedBoard
variable (outer : BorderedBoard)

/-- The frame of the plane whose origin is this cell. -/
def planeFrame (origin : Nat) : Except String (Frame outer.border plane.game) := do
  let motion :=
    Motion.shift ((outer.board.point origin).getD 0 0) (columnOf (outer.board.point origin))
  let ⟨lies⟩ ← require (outer.LiesOver plane motion) "it needs a board with a border on all sides"
  return outer.frame lies

def proveOpening (first reply : Nat) (known : Marks) (proved : outer.border.Proves known true)
    (facts : Facts claim) : Except String (Facts claim) := do
  let frame ← outer.planeFrame first
  let (row, column) := ((frame.place reply).getD 0 0, columnOf (frame.place reply))
  let ⟨covered⟩ ← require ([row, column] ≠ [0, 0] ∧
    frame.coversStones known [([0, 0], .x), ([row, column], .o)])
      "the step that it cites does not cover the opening"
  return facts.add (.opening row column) <|
    (frame.coversStones_sound covered.2 proved).mono plane_free
    (by grind) (by rintro _ rfl; exact ⟨trivial, by grind⟩)

end BorderedBoard

/-- The steps `opening` and `distant`. -/
def proveReplies : (setting : Setting claim) → Entries setting → Facts claim → Step →
    Except String (Facts claim)
  | .beyond outer _, known, facts, .opening first reply cited => do
    let .statement s proved := known.get cited | throw "it cites a step that is no statement"
    let ⟨turn⟩ ← require (s.first = true) "X is not to move in the step that it cites"
    outer.proveOpening first reply s.marks (turn ▸ proved) facts
  | .beyond outer _, known, facts, .distant first second distance cited => do
    let frame ← outer.planeFrame first
    let ⟨checked⟩ ← require ((known.earlier.citeAll .x .wins cited).any
      (frame.checkDistant (frame.place second) distance))
        "the steps that it cites do not answer every reply"
    return facts.add (.distant distance) <|
      have ⟨_, proved, checked⟩ := known.all_true.citeAll checked
      frame.checkDistant_sound checked proved
  | _, _, _, _ => throw "it needs a `beyond` step with a border on all sides"

namespace Checker

def start (claim : Claim) : Checker claim :=
  match Board.make? claim.rules with
  | some board => ⟨.own board, ⟨1, #[]⟩, .settled board⟩
  | none => ⟨.infinite, ⟨1, #[]⟩, ⟨[], nofun⟩⟩

def step : Checker claim → Step → Except String (Checker claim)
  | ⟨setting, known, facts⟩, step => do
    let emptyBoard := require claim.IsEmpty
      "this holds only for an empty board, and not under the exact rule"
    match step with
    | .statement s reason =>
      let ⟨checked⟩ ← require (setting.checkReason known.earlier s reason)
        "its reason does not hold"
      have proved := Setting.checkReason_sound known.all_true checked
      return ⟨setting, known.push (.statement s proved), facts⟩
    | .symmetry images =>
      let symmetry ← orFail (Symmetry.make? setting.table images) "it is no symmetry"
      return ⟨setting, known.push (.symmetry symmetry), facts⟩
    | .position cited =>
      let .statement s proved := known.get cited | throw "it cites a step that is no statement"
      let facts ← provePosition setting s proved facts
      return ⟨setting, known.push .other, facts⟩
    | .stealing =>
      let ⟨empty⟩ ← emptyBoard
      return ⟨setting, known.push .other,
        facts.add (.forcesNoLine .o) (Claim.stealing empty)⟩
    | .standIn rules isInner cellOf place =>
      let table :=
        (← orFail (Board.make? rules) "it must name a finite board").table.confine isInner
      let next := match setting with
        | .own board => .standIn board table cellOf
        | _ => .part table place
      return ⟨next, ⟨known.next + 1, #[]⟩, facts⟩
    | .tiling cells lines tiling =>
      let table ← orFail (Table.make? cells (lines.map (⟨·, []⟩)) []) "a line has a cell twice"
      return ⟨.tile table tiling, ⟨known.next + 1, #[]⟩, facts⟩
    | .repeating tiling =>
      let ⟨empty⟩ ← emptyBoard
      let ⟨tiled⟩ ← require (tiling.covers claim.rules [[0, 1]]) "a line holds no pair"
      return ⟨setting, known.push .other,
        facts.add (.forcesNoLine .x)
          (Tiling.covers_sound tiled empty (blocksSecond_sound (moves := 1) rfl))⟩
    | .groups groups =>
      let ⟨empty⟩ ← emptyBoard
      let board ← orFail (Board.make? claim.rules) "groups need a finite board"
      let ⟨checked⟩ ← require (checkGroups board.table groups) "the groups do not block every line"
      return ⟨setting, known.push .other, facts.add (.forcesNoLine .x)
        (board.groups_block checked empty)⟩
    | .beyond rules isInner motion =>
      let outer ← orFail (BorderedBoard.make? rules isInner)
        "it must name a finite board with a border"
      return ⟨.beyond outer motion, ⟨known.next + 1, #[]⟩, facts⟩
    | .opening .. | .distant .. =>
      let facts ← proveReplies setting known facts step
      return ⟨setting, known.push .other, facts⟩
    | .plane =>
      let ⟨empty⟩ ← emptyBoard
      let ⟨rules⟩ ← require (claim.rules = plane) "this holds only for five in a row on the plane"
      let ⟨won⟩ ← require facts.winsPlane "some reply has no earlier step"
      return ⟨setting, known.push .other,
        facts.addReached true .x (facts.winsPlane_sound won rules empty.1 empty.2.2)⟩

def finish (checker : Checker claim) : Except String (PLift claim.IsTrue) := do
  let ⟨shown⟩ ← require checker.facts.showClaim "the steps do not prove the outcome that is claimed"
  return ⟨checker.facts.showClaim_sound shown⟩

end Checker

def check (claim : Claim) (steps : List Step) : Bool :=
  (steps.foldlM Checker.step (.start claim) >>= Checker.finish).isOk

theorem check_sound {claim : Claim} {steps : List Step} (accepted : check claim steps) :
    claim.IsTrue := by
  unfold check at accepted
  match steps.foldlM Checker.step (.start claim) >>= Checker.finish, accepted with
  | .ok proof, _ => exact proof.down

end Pencil.Mnk
