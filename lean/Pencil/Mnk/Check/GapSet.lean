import Pencil.Mnk.Theory.MakerBreaker

/-!
Gaps that can be searched quickly for one that lies within a given gap. Each has a signature with a
bit for each of its cells, which rules out most of them at once. A signature never decides a match.
-/
namespace Pencil.Mnk

def signature (bits : UInt32) : @& Gap → UInt32
  | [] => bits
  | c :: rest => signature (bits ||| 1 <<< c.toUInt32) rest

def anyWithin (gap : @& Gap) (others : UInt32) : @& List Gap → @& List UInt32 → Bool
  | known :: rest, bits :: more =>
    bits &&& others == 0 && isSubset known gap || anyWithin gap others rest more
  | _, _ => false

structure GapSet where
  gaps : List Gap
  signatures : List UInt32 := gaps.map (signature 0)

def GapSet.hasWithin (known : @& GapSet) (gap : @& Gap) : Bool :=
  anyWithin gap (~~~signature 0 gap) known.gaps known.signatures

theorem GapSet.hasWithin_sound {known : GapSet} {gap : Gap} (found : known.hasWithin gap) :
    ∃ inner ∈ known.gaps, ∀ c ∈ inner, c ∈ gap := by
  unfold hasWithin at found
  generalize known.gaps = gaps, known.signatures = signatures at *
  fun_induction anyWithin gap _ gaps signatures with
  | case1 inner _ _ _ ih =>
    simp only [Bool.or_eq_true, Bool.and_eq_true, isSubset_iff] at found
    obtain ⟨-, inside⟩ | later := found
    · exact ⟨inner, by simp, inside⟩
    · exact (ih later).imp fun _ h => ⟨by simp [h.1], h.2⟩
  | case2 => contradiction

end Pencil.Mnk
