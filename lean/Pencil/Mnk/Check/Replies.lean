import Pencil.Mnk.Check.Covering
import Pencil.Mnk.Check.Domination
import Pencil.Mnk.Check.Threats

/-! The reason `replies`, for a statement that wins or holds. -/
namespace Pencil.Mnk
open Game

/-- Returns those of the moves after which none of the cited boards covers the position. -/
def uncovered (t : Table) (m : Marks) (moves : List Nat) : List Marks → List Nat
  | [] => moves
  | known :: rest =>
    match compare t known m with
    | none => uncovered t m moves rest
    | some r => uncovered t m (moves.filter (!r.allows known m ·)) rest

/-- The moves that neither a winning cell nor a cited board answers. -/
def unanswered (t : Table) (m : Marks) (empty winning : List Nat) (cited : List Marks) : List Nat :=
  uncovered t m (empty.filter fun c => winning.all (· == c)) cited

def checkReplies (t : Table) (winner : Player) (m : Marks) (cited : List Marks)
    (mayDominate : Bool) : Bool :=
  let winning := winningCells t winner m
  let empty := m.emptyCells t
  let left := unanswered t m empty winning cited
  loserNeeds t winner m (if winning.isEmpty then 1 else 2) && empty.any (!left.contains ·) &&
    (left.isEmpty || mayDominate && allDominated t winner m (empty.filter (!left.contains ·)) left)

variable {t : Table} {winner : Player} {m : Marks} {own theirs : Stones Nat} {mustWin : Bool}

theorem exists_of_not_uncovered {cited : List Marks} {moves : List Nat} {c : Nat} (mem : c ∈ moves)
    (gone : c ∉ uncovered t m moves cited) :
    ∃ known ∈ cited, ∃ r, compare t known m = some r ∧ r.allows known m c := by
  fun_induction uncovered t m moves cited <;> grind

theorem answer_of_not_unanswered {cited : List Marks} {empty winning : List Nat} {c : Nat}
    (mem : c ∈ empty) (gone : c ∉ unanswered t m empty winning cited) :
    (∃ d ∈ winning, d ≠ c) ∨ ∃ known ∈ cited, ∃ r, compare t known m = some r ∧ r.allows known m c := by
  by_cases blocks : winning.all (· == c)
  · exact .inr (exists_of_not_uncovered (List.mem_filter.mpr ⟨mem, blocks⟩) gone)
  · exact .inl (by simpa using blocks)

theorem checkReplies_sound {cited : List Marks} (checked : checkReplies t winner m cited true)
    (proved : ∀ known ∈ cited, Proves t mustWin winner known true) :
    Proves t mustWin winner m false := by
  intro own theirs fits
  simp only [checkReplies, Bool.and_eq_true, Bool.or_eq_true, List.any_eq_true] at checked
  generalize listed : unanswered t m _ _ cited = left at checked
  obtain ⟨⟨needs, some, someEmpty, someRefuted⟩, rest⟩ := checked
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
  refine .replies noLine (answers some someEmpty (by simpa using someRefuted)) fun c empty => ?_
  by_cases mem : c ∈ left
  · refine allDominated_sound fits (rest.resolve_left (by simp [List.ne_nil_of_mem mem])).2 mem empty ?_
    intro d refuted
    obtain ⟨empty, gone⟩ := List.mem_filter.mp refuted
    exact ⟨empty, answers d empty (by simpa using gone)⟩
  · exact answers c (fits.mem_emptyCells empty) mem

end Pencil.Mnk
