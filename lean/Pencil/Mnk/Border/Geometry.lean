import Pencil.Mnk.Check.Root

/-! Lines on a board of two dimensions, and the motions of the plane that keep them. -/
namespace Pencil.Mnk

def IsStep (down right : Int) : Prop :=
  (down = -1 ∨ down = 0 ∨ down = 1) ∧ (right = -1 ∨ right = 0 ∨ right = 1) ∧ (down ≠ 0 ∨ right ≠ 0)

/-- The cell that lies some steps from a given one. -/
def along (row column down right steps : Int) : Point :=
  [row + steps * down, column + steps * right]

/-- The cells are k in a row. -/
def IsRun (k : Nat) (cells : List Point) : Prop :=
  ∃ row column down right, IsStep down right ∧
    cells = (List.range k).map fun (i : Nat) => along row column down right i

theorem along_inj {row column down right s t : Int} (step : IsStep down right)
    (same : along row column down right s = along row column down right t) : s = t := by
  obtain ⟨rfl | rfl | rfl, rfl | rfl | rfl, _⟩ := step <;> simp [along] at same <;> omega

namespace IsRun
variable {k : Nat} {cells : List Point}

theorem length (run : IsRun k cells) : cells.length = k := by
  obtain ⟨_, _, _, _, -, rfl⟩ := run
  simp

theorem nodup (run : IsRun k cells) : cells.Nodup := by
  obtain ⟨_, _, _, _, step, rfl⟩ := run
  exact List.nodup_range.map _ fun _ _ other same => other (Int.ofNat_inj.mp (along_inj step same))

/-- Any cell of a run is fewer than k steps from any other. -/
theorem reach (run : IsRun k cells) {a b : Point} (mem : a ∈ cells) (mem' : b ∈ cells) :
    ∃ row column down right, IsStep down right ∧ a = [row, column] ∧
      ∃ steps < k, b = along row column down right steps := by
  obtain ⟨row, column, down, right, step, rfl⟩ := run
  simp only [List.mem_map, List.mem_range] at mem mem'
  obtain ⟨i, _, rfl⟩ := mem
  obtain ⟨j, _, rfl⟩ := mem'
  by_cases ahead : i ≤ j
  · exact ⟨_, _, down, right, step, rfl, j - i, by omega, by
      simp only [along, Int.ofNat_sub ahead]; grind⟩
  · exact ⟨_, _, -down, -right, by unfold IsStep at *; omega, rfl, i - j, by omega, by
      simp only [along, Int.ofNat_sub (Nat.le_of_not_le ahead)]; grind⟩

end IsRun

theorem InBox.length {sides : List (Option Nat)} {point : Point} (on : InBox sides point) :
    point.length = sides.length := by
  fun_induction InBox sides point <;> grind

theorem eq_pair {point : Point} (size : point.length = 2) : ∃ row column, point = [row, column] :=
  match point, size with
  | [row, column], _ => ⟨row, column, rfl⟩

def Rules.IsFlat (rules : Rules) : Prop := rules.sides.length = 2 ∧ rules.exact = false ∧
  0 < rules.k

instance (rules : Rules) : Decidable rules.IsFlat := by unfold Rules.IsFlat; infer_instance

theorem Rules.IsFlat.counts_iff {rules : Rules} (flat : rules.IsFlat) {p : Player}
    {l : Line Point} :
    rules.game.counts p l ↔ (rules.weak → p = .x) ∧ (∀ c ∈ l.cells, InBox rules.sides c) ∧
      l.flanks = [] ∧ IsRun rules.k l.cells := by
  obtain ⟨two, free, positive⟩ := flat
  refine and_congr_right fun _ => and_congr_right fun on => ⟨?_, ?_⟩
  · rintro ⟨start, step, inside, ⟨size, small, moves⟩, rfl⟩
    obtain ⟨row, column, rfl⟩ := eq_pair (inside.length.trans two)
    obtain ⟨down, right, rfl⟩ := eq_pair (size.trans two)
    exact ⟨by simp [Rules.line, free], row, column, down, right,
      by simp at small moves; unfold IsStep; omega, rfl⟩
  · obtain ⟨cells, flanks⟩ := l
    rintro ⟨rfl, row, column, down, right, step, rfl⟩
    refine ⟨[row, column], [down, right], on _ (List.mem_map.mpr ⟨0, by simpa, by simp [along]⟩),
      ⟨two.symm, ?_, ?_⟩, by simp [Rules.line, free, along]⟩ <;> unfold IsStep at step <;> simp <;>
        omega

/-- A map that keeps lines. -/
def KeepsRuns (move : Point → Point) : Prop := ∀ k cells, IsRun k cells → IsRun k (cells.map move)

structure Motion where
  forth : Point → Point
  back : Point → Point
  back_forth : ∀ a, back (forth a) = a
  forth_back : ∀ a, forth (back a) = a
  forth_keeps : KeepsRuns forth
  back_keeps : KeepsRuns back

namespace Motion

def shifted (down right : Int) : Point → Point
  | [row, column] => [row + down, column + right]
  | other => other

def transposed : Point → Point
  | [row, column] => [column, row]
  | other => other

def reflected : Point → Point
  | [row, column] => [-row, column]
  | other => other

theorem shifted_keeps (a b : Int) : KeepsRuns (shifted a b) := by
  rintro k _ ⟨row, column, down, right, step, rfl⟩
  exact ⟨row + a, column + b, down, right, step, by simp [shifted, along]; omega⟩

theorem transposed_keeps : KeepsRuns transposed := by
  rintro k _ ⟨row, column, down, right, step, rfl⟩
  exact ⟨column, row, right, down, by unfold IsStep at *; omega, by simp [transposed, along]⟩

theorem reflected_keeps : KeepsRuns reflected := by
  rintro k _ ⟨row, column, down, right, step, rfl⟩
  exact ⟨-row, column, -down,
    right, by unfold IsStep at *; omega, by simp [reflected, along]; grind⟩

def shift (down right : Int) : Motion := by
  refine ⟨shifted down right, shifted (-down) (-right), ?_, ?_, shifted_keeps _ _,
    shifted_keeps _ _⟩ <;>
    rintro (_ | ⟨_, _ | ⟨_, _ | _⟩⟩) <;> simp [shifted] <;> omega

def transpose : Motion := by
  refine ⟨transposed, transposed, ?_, ?_, transposed_keeps, transposed_keeps⟩ <;>
    rintro (_ | ⟨_, _ | ⟨_, _ | _⟩⟩) <;> rfl

def reflect : Motion := by
  refine ⟨reflected, reflected, ?_, ?_, reflected_keeps, reflected_keeps⟩ <;>
    rintro (_ | ⟨_, _ | ⟨_, _ | _⟩⟩) <;> simp [reflected]

def andThen (first second : Motion) : Motion where
  forth := second.forth ∘ first.forth
  back := first.back ∘ second.back
  back_forth := by simp [back_forth]
  forth_back := by simp [forth_back]
  forth_keeps k _ run := by simpa using second.forth_keeps k _ (first.forth_keeps k _ run)
  back_keeps k _ run := by simpa using first.back_keeps k _ (second.back_keeps k _ run)

end Motion
end Pencil.Mnk
