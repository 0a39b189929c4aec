import Pencil.Mnk.Border.Placement
import Pencil.Mnk.Border.Reasons
import Pencil.Mnk.Tiles.Periodic

/-! The steps that are about one board. A statement is stored only together with its proof. -/
namespace Pencil.Mnk

/-- The board that the statements are about. -/
inductive Setting (claim : Claim)
  | own (board : Board claim.rules)
  /-- Another finite board, with the cell there that matches each of the claim's. -/
  | standIn (board : Board claim.rules) (table : Table) (cellOf : Nat → Nat)
  /-- A finite part of the claim's infinite board, with the real cell of each of its own. -/
  | part (table : Table) (place : Nat → Point)
  | tile (table : Table) (tiling : Tiling)
  /-- The motion takes the claim's board to the outer one. -/
  | beyond (outer : BorderedBoard) (motion : Motion)
  /-- The claim's board is infinite, and no step has named a finite one yet. -/
  | infinite

namespace Setting
variable {claim : Claim}

def table : Setting claim → Table
  | own board => board.table
  | standIn _ table _ | part table _ | tile table _ => table
  | beyond outer _ => outer.table
  | infinite => { size := 0, xLines := [], oLines := [], all_within := nofun }

def IsTrue : Setting claim → Statement → Prop
  | beyond outer _ => outer.border.IsTrue
  | setting => (·.IsTrue setting.table)

def checkReason : (setting : Setting claim) → Earlier setting.table → Statement → Reason → Bool
  | beyond outer _ => outer.border.checkReason
  | setting => Mnk.checkReason setting.table

theorem checkReason_sound {setting : Setting claim} {e : Earlier setting.table} {s : Statement}
    {reason : Reason} (known : e.All setting.IsTrue) (checked : setting.checkReason e s reason) :
    setting.IsTrue s := by
  cases setting
  case beyond => exact Border.checkReason_sound known checked
  all_goals exact Mnk.checkReason_sound known checked

end Setting

inductive Entry {claim : Claim} (setting : Setting claim)
  | statement (s : Statement) (proof : setting.IsTrue s)
  | symmetry (s : Symmetry setting.table)
  | other

/-- The entries of the steps from `first` on. -/
structure Entries {claim : Claim} (setting : Setting claim) where
  first : Nat
  entries : Array (Entry setting)

namespace Entries
variable {claim : Claim} {setting : Setting claim} (known : Entries setting)

def next : Nat := known.first + known.entries.size

def push (entry : Entry setting) : Entries setting :=
  { known with entries := known.entries.push entry }

def get (step : Nat) : Entry setting :=
  if step < known.first then .other else known.entries.getD (step - known.first) .other

def earlier : Earlier setting.table where
  statement step := match known.get step with | .statement s _ => some s | _ => none
  symmetry step := match known.get step with | .symmetry s => some s | _ => none

theorem all_true : known.earlier.All setting.IsTrue := by
  intro step s found
  simp only [earlier] at found
  split at found
  next proof _ => exact Option.some.inj found ▸ proof
  next => contradiction

end Entries
end Pencil.Mnk
