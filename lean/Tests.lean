import Pencil.Mnk.Checker
import Pencil.Tactics.Checker

/-!
Building this file checks the axioms of the theorems, and two certificates in Lean's kernel alone.
-/
open Pencil.Mnk

/-- info: 'Pencil.Mnk.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

/-- info: 'Pencil.Tactics.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Pencil.Tactics.check_sound

def marks (levels : List UInt8) : Marks := ⟨⟨levels.toArray⟩⟩

def threeByFour (outcome : Outcome) : Claim :=
  ⟨⟨[some 3, some 4], 3, false, false⟩, [], .x, outcome⟩

/-- The worked example of docs/proof-format.md. -/
def workedExample : List Step := [
  .statement ⟨.x, .wins, true, marks [1, 1, 1, 1, 0, 6, 0, 0, 1, 1, 1, 1]⟩ (.threats [6]),
  .statement ⟨.x, .wins, true, marks [0, 0, 0, 1, 5, 6, 1, 1, 0, 0, 0, 1]⟩ (.threats [2, 0]),
  .statement ⟨.x, .wins, false, marks [0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0]⟩ (.replies [1, 2]),
  .statement ⟨.x, .wins, true, marks [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]⟩ (.move 5 3),
  .position 4]

theorem threeByFour_won : (threeByFour .win).IsTrue :=
  check_sound (steps := workedExample) (by decide +kernel)

/-- info: 'threeByFour_won' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms threeByFour_won

example : check (threeByFour .draw) workedExample = false := by decide +kernel

/-- O pairs the middle cells of a row of four, and cannot win, by strategy stealing. -/
theorem oneByFour_drawn : Claim.IsTrue ⟨⟨[some 1, some 4], 3, false, false⟩, [], .x, .draw⟩ :=
  check_sound
    (steps := [.statement ⟨.o, .blocks, false, marks [0, 0, 0, 0]⟩ (.pairs [(1, 2)] .none),
    .position 1, .stealing]) (by decide +kernel)
