import Pencil.Mnk.Theory.Cells

/-! Keeps the minimal members of a list, such as the gaps that contain no other gap. -/
namespace Pencil.Mnk
variable {A : Type}

@[specialize] def addMinimal (le : A → A → Bool) (kept : List A) : List A → List A
  | [] => kept
  | a :: rest =>
    addMinimal le (if kept.any (le · a) then kept else a :: kept.filter (!le a ·)) rest

theorem mem_of_mem_addMinimal {le : A → A → Bool} {kept rest : List A} {a : A}
    (mem : a ∈ addMinimal le kept rest) : a ∈ kept ∨ a ∈ rest := by
  induction rest generalizing kept with
  | nil => exact .inl mem
  | cons b rest ih => have := ih mem; grind

theorem exists_addMinimal {le : A → A → Bool} (refl : ∀ a, le a a)
    (trans : ∀ a b c, le a b → le b c → le a c) {kept rest : List A} {a : A}
    (mem : a ∈ kept ∨ a ∈ rest) : ∃ b ∈ addMinimal le kept rest, le b a := by
  induction rest generalizing kept a with
  | nil => exact ⟨a, by simpa [addMinimal] using mem, refl a⟩
  | cons c rest ih =>
    obtain ⟨b, mem, below⟩ : ∃ b, (b ∈ (if kept.any (le · c) then kept
        else c :: kept.filter (!le c ·)) ∨ b ∈ rest) ∧ le b a := by
      split
      next found =>
        obtain ⟨b, _, _⟩ := List.any_eq_true.mp found
        by_cases a = c
        · exact ⟨b, by grind⟩
        · exact ⟨a, by grind, refl a⟩
      next =>
        by_cases below : le c a
        · exact ⟨c, by simp, below⟩
        · exact ⟨a, by grind, refl a⟩
    obtain ⟨d, mem', below'⟩ := ih mem
    exact ⟨d, mem', trans _ _ _ below' below⟩

def minimalGaps (gaps : List (List Nat)) : List (List Nat) := addMinimal isSubset [] gaps

theorem exists_minimalGap {gaps : List (List Nat)} {gap : List Nat} (mem : gap ∈ gaps) :
    ∃ least ∈ minimalGaps gaps, least ∈ gaps ∧ ∀ c ∈ least, c ∈ gap := by
  obtain ⟨least, mem, inside⟩ := exists_addMinimal (le := isSubset) (kept := []) (by simp)
    (by simp; grind) (.inr mem)
  exact ⟨least, mem, by simpa using mem_of_mem_addMinimal mem, by simpa using inside⟩

end Pencil.Mnk
