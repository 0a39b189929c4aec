import Pencil.Mnk.Check.Domination
import Pencil.Mnk.Check.GapSet
import Pencil.Mnk.Check.Gaps
import Pencil.Mnk.Theory.Potential

/-!
The reasons of a statement that blocks, which is about the loser's gaps alone. The loser is Maker,
and is given every cell that is not surely empty.
-/
namespace Pencil.Mnk

/-- Each of the wanted gaps contains a known one. -/
def gapsCover (known wanted : List Gap) : Bool :=
  let known : GapSet := { gaps := known }
  wanted.all known.hasWithin

theorem gapsCover_sound {known wanted : List Gap} {toMove : Bool} (covered : gapsCover known wanted)
    (blocked : ¬MakerWins known toMove) : ¬MakerWins wanted toMove :=
  fun won => blocked (won.mono fun gap mem =>
    GapSet.hasWithin_sound (List.all_eq_true.mp covered gap mem))

/-- The gaps that the move shortens still contain known ones. -/
def coversMove (known : @& GapSet) (gaps : @& List Gap) (c : Nat) : Bool :=
  gaps.all fun gap => !hasCell gap c || known.hasWithin (gap.filter (· != c))

/-- Returns those of the moves after which none of the cited lists covers the gaps. -/
def unblocked (gaps : List Gap) (moves : List Nat) : List (List Gap) → List Nat
  | [] => moves
  | known :: rest =>
    let known : GapSet := { gaps := known }
    unblocked gaps (if gaps.all known.hasWithin then moves.filter (!coversMove known gaps ·)
      else moves) rest

theorem unblocked_sound {gaps : List Gap} {cited : List (List Gap)} {moves : List Nat} {c : Nat}
    (blocked : ∀ known ∈ cited, ¬MakerWins known false) (mem : c ∈ moves)
    (gone : c ∉ unblocked gaps moves cited) : ¬MakerWins (afterMaker gaps c) false := by
  induction cited generalizing moves with
  | nil => contradiction
  | cons known rest ih =>
    have later := fun known mem => blocked known (List.mem_cons_of_mem _ mem)
    simp only [unblocked] at gone
    split at gone
    next covered =>
      cases answered : coversMove { gaps := known } gaps c
      · exact ih later (List.mem_filter.mpr ⟨mem, by simp [answered]⟩) gone
      refine fun won => blocked known (by simp) (won.mono (forall_afterMaker.mpr fun gap mem => ?_))
      by_cases has : c ∈ gap
      · exact GapSet.hasWithin_sound (known := { gaps := known })
          (by simpa [has] using List.all_eq_true.mp answered gap mem)
      · obtain ⟨inner, listed, _⟩ := GapSet.hasWithin_sound (List.all_eq_true.mp covered gap mem)
        exact ⟨inner, listed, by grind⟩
    next => exact ih later mem gone

def checkBlockingReplies (t : Table) (m : Marks) (gaps : List Gap) (cited : List (List Gap)) :
    Bool :=
  let empty := t.cells.filter (m.level · == 0)
  let left := unblocked gaps empty cited
  let refuted := empty.filter (!hasCell left ·)
  let minimal := if left.isEmpty then [] else minimalGaps gaps
  !refuted.isEmpty && left.all (isDominated m minimal refuted)

theorem checkBlockingReplies_sound {t : Table} {m : Marks} {p : Player} {cited : List (List Gap)}
    (checked : checkBlockingReplies t m (sureGaps (t.lines p) m) cited)
    (blocked : ∀ known ∈ cited, ¬MakerWins known false) :
    ¬MakerWins (sureGaps (t.lines p) m) true := by
  have sure : ∀ gap ∈ sureGaps (t.lines p) m, ∀ c ∈ gap, c ∈ t.cells.filter (m.level · == 0) := by
    intro gap mem
    obtain ⟨l, listed, _, rfl⟩ := mem_sureGaps.mp mem
    have := (Table.within listed).2.1
    grind
  simp only [checkBlockingReplies, Bool.and_eq_true, List.all_eq_true] at checked
  generalize sureGaps (t.lines p) m = gaps at *
  generalize t.cells.filter (m.level · == 0) = empty at *
  have answers : ∀ c ∈ empty.filter (!hasCell (unblocked gaps empty cited) ·),
      ¬MakerWins (afterMaker gaps c) false := fun c mem =>
    unblocked_sound blocked (List.mem_filter.mp mem).1 (by simpa using (List.mem_filter.mp mem).2)
  obtain ⟨some, refuted⟩ :=
    List.isEmpty_eq_false_iff_exists_mem.mp (Bool.not_eq_true' _ ▸ checked.1)
  intro won
  cases won with
  | filled mem => exact answers some refuted (.filled (List.mem_map.mpr ⟨[], mem, rfl⟩))
  | move c won =>
    by_cases left : c ∈ unblocked gaps empty cited
    · obtain ⟨better, mem, dominates⟩ := isDominated_iff.mp (checked.2 c left)
      simp only [List.isEmpty_iff, List.ne_nil_of_mem left, if_false] at dominates
      exact answers better mem (won.dominated fun gap mem has => (dominates gap mem has).2)
    by_cases mem : c ∈ empty
    · exact unblocked_sound blocked mem left won
    · refine answers some refuted (won.dominated fun gap minimal has => (mem ?_).elim)
      exact sure gap (by simpa using mem_of_mem_addMinimal minimal) c has

/-- Returns the gaps that the pairs leave. -/
def withoutPairs (gaps : List Gap) : List (Nat × Nat) → Option (List Gap)
  | [] => some gaps
  | (a, b) :: rest =>
    if a == b || rest.any fun (c, d) => c == a || c == b || d == a || d == b then none
    else withoutPairs (applyPair a b gaps) rest

theorem withoutPairs_sound {gaps left : List Gap} {pairs : List (Nat × Nat)} {toMove : Bool}
    (paired : withoutPairs gaps pairs = some left) (won : MakerWins gaps toMove) :
    MakerWins left toMove := by
  fun_induction withoutPairs gaps pairs with
  | case1 => simp_all
  | case2 => contradiction
  | case3 _ a b _ apart ih =>
    exact ih paired (applyPair_eq .. ▸ won.pair fun same => apart (by simp [same]))

def hasLowPotential (t : Table) (gaps : List Gap) (makerMoves : Bool) : Bool :=
  let minimal := minimalGaps gaps
  let total := potential minimal
  minimal.all (fun gap => gap.Nodup && gap.all (· < t.size)) && total < weight [] &&
    (!makerMoves || minimal.isEmpty || t.cells.all (total + potentialAt · minimal < weight []))

theorem hasLowPotential_sound {t : Table} {gaps : List Gap} {makerMoves : Bool}
    (low : hasLowPotential t gaps makerMoves) : ¬MakerWins gaps makerMoves := by
  refine mt (fun won => won.mono (others := minimalGaps gaps) fun gap mem => ?_) ?_
  · obtain ⟨least, mem, _, inside⟩ := exists_minimalGap mem
    exact ⟨least, mem, inside⟩
  simp only [hasLowPotential, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true,
    decide_eq_true_eq] at low
  refine not_makerWins_of_potential (fun gap mem => (low.1.1 gap mem).1) fun c => ?_
  by_cases unused : ∀ gap ∈ minimalGaps gaps, c ∉ gap
  · simpa [potentialAt_eq_zero unused] using low.1.2
  · grind

/-- The gaps of a statement that holds. A line that would be an overline has none. -/
def liveGaps (t : Table) (winner : Player) (m : Marks) : List Gap :=
  sureGaps (liveLines t winner.other m false) m

theorem Fits.hasGaps {t : Table} {m : Marks} {own theirs : Stones Nat} {p : Player}
    {lines : List (Line Nat)} (fits : Fits t m own theirs)
    (listed : ∀ l ∈ liveLines t p m false, l ∈ lines) :
    t.game.HasGaps p theirs own (sureGaps lines m) := by
  intro l mem cells flanks
  obtain ⟨-, on, on'⟩ := Table.within mem
  have sure := fun c => fits.not_theirs (c := c)
  obtain ⟨own_iff, theirs_of, of_theirs, -⟩ := fits
  have live : ∀ c ∈ l.cells, m.level c ≤ 5 := by grind [Game.IsEmpty]
  exact ⟨_, mem_sureGaps.mpr ⟨l, listed l (List.mem_filter.mpr ⟨mem, by grind [Marks.hasStone]⟩),
    live, rfl⟩, by grind⟩

end Pencil.Mnk
