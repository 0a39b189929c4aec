/-! Lists of cells. The checker spends most of its time in these loops, so they are its own. -/
namespace Pencil.Mnk

def hasCell (cells : @& List Nat) (c : @& Nat) : Bool :=
  match cells with
  | [] => false
  | d :: rest => d == c || hasCell rest c

@[simp, grind =] theorem hasCell_eq (cells : List Nat) (c : Nat) :
    hasCell cells c = decide (c ∈ cells) := by
  induction cells <;> grind [hasCell]

def isSubset (inner outer : @& List Nat) : Bool :=
  match inner with
  | [] => true
  | c :: rest => hasCell outer c && isSubset rest outer

@[simp] theorem isSubset_iff {inner outer : List Nat} :
    isSubset inner outer ↔ ∀ c ∈ inner, c ∈ outer := by
  induction inner <;> simp [isSubset, *]

end Pencil.Mnk
