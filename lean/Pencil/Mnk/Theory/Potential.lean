import Pencil.Mnk.Theory.MakerBreaker

/-!
The potential bound of Erdős and Selfridge ("On a combinatorial game", 1973). A gap of n cells
weighs 2^-n. If the total is below 1, Breaker keeps it there by always taking the heaviest cell.
-/
namespace Pencil.Mnk

/-- In units of 2^-40, rounded up. -/
def weight (gap : Gap) : Nat := 1 <<< (40 - gap.length)

def potential : List Gap → Nat
  | [] => 0
  | gap :: gaps => weight gap + potential gaps

def potentialAt (c : Nat) : List Gap → Nat
  | [] => 0
  | gap :: gaps => (if hasCell gap c then weight gap else 0) + potentialAt c gaps

theorem weight_le_potential {gaps : List Gap} {gap : Gap} (mem : gap ∈ gaps) :
    weight gap ≤ potential gaps := by
  induction gaps <;> grind [potential]

theorem potentialAt_eq_zero {gaps : List Gap} {c : Nat} (unused : ∀ g ∈ gaps, c ∉ g) :
    potentialAt c gaps = 0 := by
  induction gaps <;> simp_all [potentialAt]

theorem potential_afterBreaker (gaps : List Gap) (c : Nat) :
    potential (afterBreaker gaps c) + potentialAt c gaps = potential gaps := by
  induction gaps <;> grind [afterBreaker, potential, potentialAt]

theorem potentialAt_afterBreaker (gaps : List Gap) (c d : Nat) :
    potentialAt d (afterBreaker gaps c) ≤ potentialAt d gaps := by
  induction gaps <;> grind [afterBreaker, potentialAt]

theorem weight_without {gap : Gap} (distinct : gap.Nodup) (c : Nat) :
    weight (gap.filter (· != c)) ≤ weight gap + if hasCell gap c then weight gap else 0 := by
  rw [← distinct.erase_eq_filter]
  by_cases mem : c ∈ gap
  · have : 2 ^ (40 - (gap.length - 1)) ≤ 2 ^ (40 - gap.length + 1) :=
      Nat.pow_le_pow_right (by decide) (by omega)
    simp [mem, weight, Nat.one_shiftLeft]
    omega
  · simp [mem, List.erase_of_not_mem]

theorem potential_afterMaker {gaps : List Gap} (distinct : ∀ g ∈ gaps, g.Nodup) (c : Nat) :
    potential (afterMaker gaps c) ≤ potential gaps + potentialAt c gaps := by
  induction gaps with
  | nil => exact Nat.le_refl _
  | cons gap gaps ih =>
    have := weight_without (distinct gap (by simp)) c
    have := ih (by grind)
    simp only [afterMaker, List.map_cons, potential, potentialAt] at *
    omega

theorem exists_greatest (f : Nat → Nat) (bound : Nat) (bounded : ∀ c, f c ≤ bound) :
    ∃ c, ∀ d, f d ≤ f c := by
  induction bound with
  | zero => exact ⟨0, by grind⟩
  | succ bound ih =>
    by_cases found : ∃ c, f c = bound + 1
    · exact found.elim fun c _ => ⟨c, by grind⟩
    · exact ih (by grind)

theorem not_makerWins_of_potential {gaps : List Gap} {toMove : Bool}
    (distinct : ∀ g ∈ gaps, g.Nodup)
    (low : ∀ c, potential gaps + (if toMove then potentialAt c gaps else 0) < weight []) :
    ¬MakerWins gaps toMove := by
  intro won
  induction won with
  | filled mem =>
    have := weight_le_potential mem
    have := low 0
    omega
  | move c _ ih =>
    refine ih (forall_afterMaker.mpr fun g mem => (distinct g mem).filter _) fun _ => ?_
    exact Nat.lt_of_le_of_lt (potential_afterMaker distinct c) (low c)
  | @replies gaps _ ih =>
    obtain ⟨c, heaviest⟩ := exists_greatest (potentialAt · gaps) (potential gaps) fun c =>
      potential_afterBreaker gaps c ▸ Nat.le_add_left ..
    refine ih c (fun g mem => distinct g (mem_afterBreaker.mp mem).1) fun d => ?_
    have := potential_afterBreaker gaps c
    have := potentialAt_afterBreaker gaps c d
    have := heaviest d
    have := low 0
    simp only [if_true] at *
    omega

end Pencil.Mnk
