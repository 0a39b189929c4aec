import Pencil.Mnk.Check.Covering
import Pencil.Mnk.Check.Domination
import Pencil.Mnk.Check.Threats

/-! The reason `replies`, for a statement that wins or holds. -/
namespace Pencil.Mnk
open Game

/-- The moves that neither a winning cell nor a cited board answers. -/
def unanswered (t : Table) (m : Marks) (winning : List Nat) (cited : List Marks) : List Nat :=
  let compared := cited.filterMap fun known => (compare t known m).map (known, ·)
  t.cells.filter fun c =>
    m.level c ≤ 4 && winning.all (· == c) && !compared.any fun (known, r) => r.allows known m c

def checkReplies (t : Table) (winner : Player) (m : Marks) (cited : List Marks)
    (mayDominate : Bool) : Bool :=
  let winning := winningCells t winner m
  let left := unanswered t m winning cited
  loserNeeds t winner m (if winning.isEmpty then 1 else 2) &&
    t.cells.any (fun c => m.level c ≤ 4 && !hasCell left c) &&
    (left.isEmpty || mayDominate && allDominated t winner m
      ((m.emptyCells t).filter (!hasCell left ·)) left)

variable {t : Table} {winner : Player} {m : Marks} {own theirs : Stones Nat} {mustWin : Bool}

theorem answer_of_not_unanswered {cited : List Marks} {winning : List Nat} {c : Nat}
    (mem : c ∈ m.emptyCells t) (gone : c ∉ unanswered t m winning cited) :
    (∃ d ∈ winning, d ≠ c) ∨ ∃ known ∈ cited, ∃ r, compare t known m = some r ∧
    r.allows known m c := by
  obtain ⟨on, empty⟩ := List.mem_filter.mp mem
  by_cases blocks : winning.all (· == c)
  · simp only [unanswered, List.mem_filter, on, empty, blocks, Bool.true_and, true_and,
      Bool.not_eq_true',
      Bool.not_eq_false, List.any_eq_true, List.mem_filterMap, Option.map_eq_some_iff] at gone
    obtain ⟨_, ⟨known, listed, r, compared, rfl⟩, allowed⟩ := gone
    exact .inr ⟨known, listed, r, compared, allowed⟩
  · exact .inl (by simpa using blocks)

theorem checkReplies_sound {cited : List Marks} (checked : checkReplies t winner m cited true)
    (proved : ∀ known ∈ cited, Proves t mustWin winner known true) :
    Proves t mustWin winner m false := by
  intro own theirs fits
  simp only [checkReplies, Bool.and_eq_true, Bool.or_eq_true, List.any_eq_true] at checked
  generalize listed : unanswered t m _ cited = left at checked
  obtain ⟨⟨needs, some, on, free, someRefuted⟩, rest⟩ := checked
  have answers : ∀ c ∈ m.emptyCells t, c ∉ left →
      t.game.Reaches mustWin winner own (theirs.add c) true := by
    intro c empty gone
    obtain ⟨other, mem, _⟩ | ⟨known, mem, r, compared, allowed⟩ :=
      answer_of_not_unanswered empty (listed ▸ gone)
    · exact fits.unblocked (by simpa [List.ne_nil_of_mem mem] using needs) mem ‹_›
        (by grind [Marks.emptyCells])
    · exact allows_sound compared (proved known mem) fits empty allowed
  have noLine : ¬t.game.HasLine winner.other theirs := by
    split at needs <;> exact fits.no_line needs
  refine .replies noLine (answers some (List.mem_filter.mpr ⟨on, free⟩)
    (by simpa using someRefuted)) fun c empty => ?_
  by_cases mem : c ∈ left
  · refine allDominated_sound fits
      (rest.resolve_left (by simp [List.ne_nil_of_mem mem])).2 mem empty ?_
    intro d refuted
    obtain ⟨empty, gone⟩ := List.mem_filter.mp refuted
    exact ⟨empty, answers d empty (by simpa using gone)⟩
  · exact answers c (fits.mem_emptyCells empty) mem

end Pencil.Mnk
