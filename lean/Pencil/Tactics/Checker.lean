import Pencil.Tactics.Reduction

/-! The steps of Tactics. Each returns a fact with its proof, given something that makes plans. -/
namespace Pencil.Tactics
variable {misere : Bool}

abbrev Planner (misere : Bool) := List Run → Nat → Plan misere

def Planner.shows (planner : Planner misere) (moves : List Run) (heap : Nat) (wins : Bool) : Bool :=
  (planner moves heap).decide moves heap == some wins

theorem Planner.shows_sound {planner : Planner misere} {moves : List Run} {heap : Nat} {wins : Bool}
    (shown : planner.shows moves heap wins) : Wins misere moves heap ↔ wins :=
  Plan.decide_sound (beq_iff_eq.mp shown)

/-- The step `is`: every move, and every smaller heap, leaves a win. -/
def proveLoss (planner : Planner misere) (moves : List Run) (heap : Nat) : Option (Fact misere) :=
  if checked : (∀ smaller < heap, planner.shows moves smaller true) ∧
      (∀ move ∈ moves, planner.shows (after moves move) heap true) ∧
        ¬(misere ∧ heap = 0 ∧ moves = []) then
    some ⟨moves, heap, false, iff_of_false (fun won => by
      obtain ⟨move, mem, lost⟩ | ⟨smaller, less, lost⟩ | ended := wins_iff.mp won
      · exact lost ((Planner.shows_sound (checked.2.1 move mem)).mpr rfl)
      · exact lost ((Planner.shows_sound (checked.1 smaller less)).mpr rfl)
      · exact checked.2.2 ended) nofun⟩
  else none

/-- The step `not`: some move leaves a loss. -/
def proveWin (planner : Planner misere) (moves : List Run) (heap : Nat) : Option (Fact misere) :=
  if checked : (∃ move ∈ moves, planner.shows (after moves move) heap false) ∨ misere ∧ heap = 0 ∧
    moves = [] then
    some ⟨moves, heap, true, iff_of_true (wins_iff.mpr (checked.imp
      (·.imp fun _ h => ⟨h.1, by simpa using Planner.shows_sound h.2⟩) .inr)) rfl⟩
  else none

/-- Whether the planner's facts decide the claim as it is stated. -/
def check (claim : Claim) (planner : Planner claim.rules.misere) : Bool :=
  planner.shows (claim.rules.allMoves claim.empty) claim.heap claim.wins

theorem check_sound {claim : Claim} {planner : Planner claim.rules.misere}
    (accepted : check claim planner) :
    claim.IsTrue :=
  (Rules.wins_iff_moves (claim.rules.mem_moves _)).trans (Planner.shows_sound accepted)

end Pencil.Tactics
