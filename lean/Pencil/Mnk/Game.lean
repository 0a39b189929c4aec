/-!
The rules of k in a row, and what a certificate claims. The theorem `Pencil.Mnk.check_sound` is
about these definitions, so they are all that a reader of it has to audit.
-/
namespace Pencil.Mnk

inductive Player | x | o
  deriving DecidableEq

def Player.other : Player → Player
  | x => o
  | o => x

/-- The cells that one player has taken. -/
abbrev Stones (Cell : Type) := Cell → Prop

def Stones.add {Cell : Type} (stones : Stones Cell) (cell : Cell) : Stones Cell :=
  fun c => c = cell ∨ stones c

/-- A player completes a line by having all of its cells and none of its flanks. -/
structure Line (Cell : Type) where
  cells : List Cell
  flanks : List Cell

/-- The players take empty cells in turn. The first to complete a line that counts for them wins. -/
structure Game (Cell : Type) where
  onBoard : Cell → Prop
  counts : Player → Line Cell → Prop

namespace Game
variable {Cell : Type} (g : Game Cell)

def HasLine (p : Player) (stones : Stones Cell) : Prop :=
  ∃ line, g.counts p line ∧ (∀ c ∈ line.cells, stones c) ∧ ∀ c ∈ line.flanks, ¬stones c

def IsEmpty (own theirs : Stones Cell) (c : Cell) : Prop :=
  g.onBoard c ∧ ¬own c ∧ ¬theirs c

/-- `Wins p own theirs toMove` says that player `p`, who has the stones `own`, can force a win.
`toMove` is true if it is `p`'s turn. -/
inductive Wins (p : Player) : Stones Cell → Stones Cell → Bool → Prop
  /-- The player has a line, and the opponent has none. -/
  | line {own theirs toMove} : ¬g.HasLine p.other theirs → g.HasLine p own →
      Wins p own theirs toMove
  /-- Some move of the player's wins. -/
  | move {own theirs} (c) : ¬g.HasLine p.other theirs → g.IsEmpty own theirs c →
      Wins p (own.add c) theirs false → Wins p own theirs true
  /-- The opponent has a move, and the player wins after each one. -/
  | replies {own theirs} : ¬g.HasLine p.other theirs → (∃ c, g.IsEmpty own theirs c) →
      (∀ c, g.IsEmpty own theirs c → Wins p own (theirs.add c) true) → Wins p own theirs false

end Game

/-- The coordinates of a cell, which count from 0. -/
abbrev Point := List Int

/-- A side of `none` is infinite in both directions. -/
def InBox : List (Option Nat) → Point → Prop
  | [], [] => True
  | none :: sides, _ :: rest => InBox sides rest
  | some side :: sides, c :: rest => 0 ≤ c ∧ c < side ∧ InBox sides rest
  | _, _ => False

/-- A step to a neighbouring cell, along an axis or a diagonal. -/
def IsDirection (dimensions : Nat) (step : Point) : Prop :=
  step.length = dimensions ∧ (∀ e ∈ step, -1 ≤ e ∧ e ≤ 1) ∧ ∃ e ∈ step, e ≠ 0

/-- The m,n,k-game has the two sides m and n, and Qubic has three sides of 4. -/
structure Rules where
  sides : List (Option Nat)
  k : Nat
  /-- Only X's lines count. This is the Maker-Breaker game. -/
  weak : Bool
  /-- More than k stones in a row do not count. -/
  exact : Bool
  deriving DecidableEq

def Rules.line (rules : Rules) (start step : Point) : Line Point :=
  let cell (i : Int) := List.zipWith (fun c e => c + i * e) start step
  { cells := (List.range rules.k).map fun (i : Nat) => cell i
    flanks := if rules.exact then [cell (-1), cell rules.k] else [] }

def Rules.game (rules : Rules) : Game Point where
  onBoard := InBox rules.sides
  counts p line := (rules.weak → p = .x) ∧ (∀ c ∈ line.cells, InBox rules.sides c) ∧
    ∃ start step, InBox rules.sides start ∧ IsDirection rules.sides.length step ∧
      line = rules.line start step

/-- The outcome for the player to move. -/
inductive Outcome | win | loss | draw

structure Claim where
  rules : Rules
  stones : List (Point × Player)
  mover : Player
  outcome : Outcome

namespace Claim
variable (claim : Claim)

def stonesOf (p : Player) : Stones Point :=
  fun c => InBox claim.rules.sides c ∧ claim.stones.lookup c = some p

def ForcesLine (p : Player) : Prop :=
  claim.rules.game.Wins p (claim.stonesOf p) (claim.stonesOf p.other) (p == claim.mover)

/-- In the weak game, O wins by keeping X from a line. -/
def IsWonBy (p : Player) : Prop :=
  if claim.rules.weak ∧ p = .o then ¬claim.ForcesLine .x else claim.ForcesLine p

def IsTrue : Prop :=
  match claim.outcome with
  | .win => claim.IsWonBy claim.mover
  | .loss => claim.IsWonBy claim.mover.other
  | .draw => ¬claim.IsWonBy .x ∧ ¬claim.IsWonBy .o

end Claim
end Pencil.Mnk
