import Pencil.Mnk.Check.Marks
import Pencil.Mnk.Theory.MakerBreaker

/-!
Lists the loser's gaps, and applies a pair to them. Plain recursion lets Lean reuse the cells of a
list, where the library's functions would copy it.
-/
namespace Pencil.Mnk

def sureCells (m : @& Marks) : @& List Nat → Gap
  | [] => []
  | c :: rest => if m.level c == 0 then c :: sureCells m rest else sureCells m rest

theorem sureCells_eq (m : Marks) (cells : List Nat) :
    sureCells m cells = cells.filter (m.level · == 0) := by
  induction cells <;> grind [sureCells]

def sureGaps (lines : @& List (Line Nat)) (m : @& Marks) : List Gap :=
  match lines with
  | [] => []
  | l :: rest =>
    if l.cells.any (m.hasStone true) then sureGaps rest m
    else sureCells m l.cells :: sureGaps rest m

theorem mem_sureGaps {lines : List (Line Nat)} {m : Marks} {gap : Gap} :
    gap ∈ sureGaps lines m ↔
      ∃ l ∈ lines, (∀ c ∈ l.cells, m.level c ≤ 5) ∧ l.cells.filter (m.level · == 0) = gap := by
  have listed : sureGaps lines m = lines.filterMap fun l =>
      if l.cells.any (m.hasStone true) then none else some (l.cells.filter (m.level · == 0)) := by
    induction lines with
    | nil => rfl
    | cons l rest ih =>
      rw [sureGaps, List.filterMap_cons, ih, sureCells_eq]
      cases l.cells.any (m.hasStone true) <;> rfl
  simp [listed, Marks.hasStone]

def applyPair (a b : @& Nat) : List Gap → List Gap
  | [] => []
  | gap :: rest =>
    match hasCell gap a, hasCell gap b with
    | true, true => applyPair a b rest
    | false, false => gap :: applyPair a b rest
    | _, _ => gap.filter (fun c => c != a && c != b) :: applyPair a b rest

theorem applyPair_eq (a b : Nat) (gaps : List Gap) : applyPair a b gaps = withoutPair gaps a b := by
  induction gaps with
  | nil => rfl
  | cons gap rest ih =>
    by_cases a ∈ gap <;> by_cases b ∈ gap <;> simp [applyPair, withoutPair, *]
    exact (List.filter_eq_self.mpr (by simp; grind)).symm

end Pencil.Mnk
