import Pencil.Mnk.Border.Distant

/-! What the steps have shown about the claim so far, and whether that proves it. -/
namespace Pencil.Mnk

inductive Fact
  | forcesLine (p : Player)
  | forcesNoLine (p : Player)
  | opening (row column : Int)
  | distant (distance : Nat)
  deriving DecidableEq

def Fact.IsTrue (claim : Claim) : Fact → Prop
  | forcesLine p => claim.ForcesLine p
  | forcesNoLine p => ¬claim.ForcesLine p
  | opening row column => Refutes row column
  | distant distance => RefutesDistant distance

abbrev Facts (claim : Claim) := { facts : List Fact // ∀ fact ∈ facts, fact.IsTrue claim }

namespace Facts
variable {claim : Claim} (facts : Facts claim)

def add (fact : Fact) (proof : fact.IsTrue claim) : Facts claim :=
  ⟨fact :: facts.val, List.forall_mem_cons.mpr ⟨proof, facts.property⟩⟩

def addReached (mustWin : Bool) (p : Player) (reached : claim.Reaches mustWin p) : Facts claim :=
  let more := facts.add (.forcesNoLine p.other) reached.not_lost
  match mustWin, reached with
  | true, reached => more.add (.forcesLine p) reached
  | false, _ => more

/-- The facts that hold because the game is over. -/
def settled (board : Board claim.rules) : Facts claim :=
  [(true, Player.x), (true, .o), (false, .x), (false, .o)].foldl (init := ⟨[], nofun⟩)
    fun facts (mustWin, p) =>
      if over : board.isSettled p mustWin then facts.addReached _ _ (board.isSettled_sound p over)
      else facts

def openings : List (Int × Int) :=
  facts.val.filterMap fun | .opening row column => some (row, column) | _ => none

def winsPlane : Bool :=
  facts.val.any fun | .distant distance => answersNearReplies facts.openings distance | _ => false

theorem winsPlane_sound (won : facts.winsPlane) (rules : claim.rules = plane)
    (empty : claim.stones = [])
    (starts : claim.mover = .x) : claim.Reaches true .x := by
  obtain ⟨fact, mem, complete⟩ := List.any_eq_true.mp won
  split at complete
  · rw [Claim.Reaches, Claim.stonesOf_empty empty, Claim.stonesOf_empty empty, starts, rules]
    refine plane_won (fun opening listed => ?_) (facts.property _ mem) complete
    obtain ⟨fact, mem, same⟩ := List.mem_filterMap.mp listed
    split at same
    · exact Option.some.inj same ▸ facts.property _ mem
    · contradiction
  · contradiction

def showWonBy (p : Player) : Bool :=
  if claim.rules.weak ∧ p = .o then .forcesNoLine .x ∈ facts.val else .forcesLine p ∈ facts.val

def showClaim : Bool :=
  match claim.outcome with
  | .win => facts.showWonBy claim.mover
  | .loss => facts.showWonBy claim.mover.other
  | .draw => !claim.rules.weak && .forcesNoLine .x ∈ facts.val && .forcesNoLine .o ∈ facts.val

theorem showWonBy_sound {p : Player} (shown : facts.showWonBy p) : claim.IsWonBy p := by
  unfold showWonBy at shown
  unfold Claim.IsWonBy
  split at shown
  next weak => exact if_pos weak ▸ facts.property _ (of_decide_eq_true shown)
  next ordinary => exact if_neg ordinary ▸ facts.property _ (of_decide_eq_true shown)

theorem showClaim_sound (shown : facts.showClaim) : claim.IsTrue := by
  unfold showClaim at shown
  unfold Claim.IsTrue
  cases outcome : claim.outcome <;> simp only [outcome] at shown ⊢
  · exact facts.showWonBy_sound shown
  · exact facts.showWonBy_sound shown
  · simp only [Bool.and_eq_true, Bool.not_eq_true', decide_eq_true_eq] at shown
    simpa [Claim.IsWonBy, shown.1.1, Fact.IsTrue] using
      And.intro (facts.property _ shown.1.2) (facts.property _ shown.2)

end Facts
end Pencil.Mnk
