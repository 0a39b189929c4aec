import Pencil.Mnk.Check.Marks
import Pencil.Mnk.Theory.Isomorphism
import Pencil.Mnk.Theory.MakerBreaker

/-!
Moves of the loser that need no answer of their own. The winner answers such a move as it would a
refuted one, with the two cells exchanged.
-/
namespace Pencil.Mnk
open Game

def exchange (a b c : Nat) : Nat := if c = a then b else if c = b then a else c

/-- Some refuted cell lies in every one of the gaps that contains the move. -/
def isDominated (m : Marks) (gaps : List Gap) (refuted : List Nat) (move : Nat) : Bool :=
  let through := gaps.filter (hasCell · move)
  refuted.any fun better => through.all fun gap => m.level better == 0 && hasCell gap better

theorem isDominated_iff {m : Marks} {gaps : List Gap} {refuted : List Nat} {move : Nat} :
    isDominated m gaps refuted move ↔
      ∃ better ∈ refuted, ∀ gap ∈ gaps, move ∈ gap → m.level better = 0 ∧ better ∈ gap := by
  simp only [isDominated, List.any_eq_true, List.all_eq_true, List.mem_filter, and_imp,
    Bool.and_eq_true, beq_iff_eq, hasCell_eq, decide_eq_true_eq]

theorem MakerWins.dominated {gaps : List Gap} {move better : Nat}
    (dominates : ∀ gap ∈ minimalGaps gaps, move ∈ gap → better ∈ gap)
    (won : MakerWins (afterMaker gaps move) false) : MakerWins (afterMaker gaps better) false := by
  refine won.rename (exchange move better) (by grind [exchange])
    (forall_afterMaker.mpr fun gap mem => exists_afterMaker.mpr ?_)
  obtain ⟨least, minimal, mem, inside⟩ := exists_minimalGap mem
  have := dominates least minimal
  exact ⟨least, mem, by grind [exchange]⟩

def liveLines (t : Table) (p : Player) (m : Marks) (isWinner : Bool) : List (Line Nat) :=
  (t.lines p).filter fun l => !l.cells.any (m.hasStone !isWinner) &&
    !l.flanks.any (m.hasStone isWinner)

def minimalGapsOf (t : Table) (p : Player) (m : Marks) (isWinner : Bool) : List Gap :=
  minimalGaps ((liveLines t p m isWinner).map (·.cells.filter (!m.hasStone isWinner ·)))

def isIdle (live : List (Line Nat)) (c : Nat) : Bool :=
  live.all fun l => !l.cells.contains c && !l.flanks.contains c

/-- Each of the moves is dominated. Under the exact rule, that holds only among idle cells. -/
def allDominated (t : Table) (winner : Player) (m : Marks) (refuted moves : List Nat) : Bool :=
  if t.isFreestyle then
    let gaps := minimalGapsOf t winner m true ++ minimalGapsOf t winner.other m false
    moves.all (isDominated m gaps refuted)
  else
    let live := liveLines t winner m true ++ liveLines t winner.other m false
    moves.all (isIdle live) && refuted.any fun c => m.level c == 0 && isIdle live c

variable {t : Table} {m : Marks} {own theirs : Stones Nat} {mustWin isWinner : Bool}
  {winner p : Player} {move better : Nat}

theorem exists_minimalLine (free : t.isFreestyle) {l : Line Nat} (mem : l ∈ t.lines p)
    (live : ∀ c ∈ l.cells, m.hasStone (!isWinner) c = false)
    (dominates : ∀ gap ∈ minimalGapsOf t p m isWinner, move ∈ gap → m.level better = 0 ∧
    better ∈ gap) :
    ∃ least ∈ t.lines p, ∀ c ∈ least.cells, c < t.size ∧ (m.hasStone isWinner c ∨
      c ∈ l.cells ∧ (c = move → m.level better = 0 ∧ better ∈ l.cells)) := by
  have flanks := Table.freestyle free p l mem
  have isLive : l ∈ liveLines t p m isWinner := by simpa [liveLines, mem, flanks] using live
  obtain ⟨gap, minimal, listed, inside⟩ := exists_minimalGap
    (List.mem_map_of_mem (f := fun l : Line Nat => l.cells.filter (!m.hasStone isWinner ·)) isLive)
  obtain ⟨least, mem', rfl⟩ := List.mem_map.mp listed
  have mem' := (List.mem_filter.mp mem').1
  have dominated := dominates _ minimal
  simp only [List.mem_filter, Bool.not_eq_true'] at dominated inside
  exact ⟨least, mem', fun c h => ⟨(Table.within mem').2.1 c h, by grind⟩⟩

theorem Fits.dominated (fits : Fits t m own theirs) (free : t.isFreestyle)
    (empty : t.game.IsEmpty own theirs move) (on : better < t.size)
    (dominates : ∀ gap ∈ minimalGapsOf t winner m true ++ minimalGapsOf t winner.other m false,
      move ∈ gap → m.level better = 0 ∧ better ∈ gap)
    (refuted : t.game.Reaches mustWin winner own (theirs.add better) true) (unowned : ¬own better) :
    t.game.Reaches mustWin winner own (theirs.add move) true := by
  have sure := fits.not_theirs (c := better)
  obtain ⟨own_iff, theirs_of, of_theirs, -⟩ := fits
  refine Simulation.reaches (partner := fun a b => a = exchange move better b) refuted
    ⟨Table.freestyle free, Table.freestyle free, by grind [exchange], fun l mem live => ?_,
      fun l mem live => ?_⟩
  all_goals simp only [View.IsEmpty, IsEmpty, Stones.add, Table.onBoard_iff] at *
  all_goals have := (Table.within mem).2.1
  · obtain ⟨least, mem', cells⟩ := exists_minimalLine (m := m) (isWinner := true) free mem
      (by grind [Marks.hasStone]) fun gap h => dominates gap (List.mem_append_left _ h)
    refine ⟨least, mem', fun c h => ?_⟩
    have := cells c h
    have := live c
    have := live better
    clear dominates cells live
    by_cases mine : own c
    · exact .inl mine
    · exact .inr ⟨by grind [Marks.hasStone], c, by grind [Marks.hasStone, exchange]⟩
  · obtain ⟨least, mem', cells⟩ := exists_minimalLine (m := m) (isWinner := false) free mem
      (by grind [Marks.hasStone]) fun gap h => dominates gap (List.mem_append_right _ h)
    refine ⟨least, mem', fun c h => ?_⟩
    have := cells c h
    have := live c
    clear dominates cells live
    by_cases taken : c = better ∨ theirs c
    · exact .inl taken
    · exact .inr ⟨by grind [Marks.hasStone], exchange move better c,
        by grind [Marks.hasStone, exchange]⟩

/-- A line does not depend on who has the idle cells. -/
theorem hasLine_of_idle {stones others : Stones Nat} (hasLine : t.game.HasLine p stones)
    (fit : ∀ c < t.size, (m.hasStone isWinner c → stones c) ∧
    (m.hasStone (!isWinner) c → ¬stones c))
    (agree : ∀ c < t.size, isIdle (liveLines t p m isWinner) c ∨ (stones c ↔ others c)) :
    t.game.HasLine p others := by
  obtain ⟨l, mem, cells, flanks⟩ := hasLine
  obtain ⟨-, on, on'⟩ := Table.within mem
  have live : l ∈ liveLines t p m isWinner := List.mem_filter.mpr ⟨mem, by grind⟩
  have active : ∀ c, isIdle (liveLines t p m isWinner) c → c ∉ l.cells ∧ c ∉ l.flanks :=
    fun c idle => by simpa using List.all_eq_true.mp idle l live
  exact ⟨l, mem, by grind, by grind⟩

def exchanging (t : Table) (a b : Nat) (on : a < t.size ∧ b < t.size) : Renaming t.game t.game :=
  ⟨exchange a b, exchange a b, by grind [exchange], by grind [exchange]⟩

theorem keepsLines_of_idle {mine yours : Stones Nat} (on : move < t.size ∧ better < t.size)
    (free : m.level move ≤ 4 ∧ m.level better ≤ 4)
    (idle : isIdle (liveLines t p m isWinner) move ∧ isIdle (liveLines t p m isWinner) better)
    (fit : ∀ c < t.size, (m.hasStone isWinner c → mine c) ∧
      (m.hasStone (!isWinner) c → yours c ∧ ¬mine c)) :
    (exchanging t move better on).KeepsLines p mine yours := by
  intro later more only
  have bare : ∀ side, m.hasStone side move = false ∧ m.hasStone side better = false := by
    grind [Marks.hasStone]
  have := bare isWinner
  have := bare !isWinner
  constructor <;> refine fun h => hasLine_of_idle (m := m) (isWinner := isWinner) h ?_ ?_ <;>
    (try simp only [Renaming.stones, exchanging]) <;> grind [exchange, IsEmpty]

theorem allDominated_sound {refuted moves : List Nat} (fits : Fits t m own theirs)
    (checked : allDominated t winner m refuted moves) (mem : move ∈ moves)
    (empty : t.game.IsEmpty own theirs move)
    (answers : ∀ c ∈ refuted,
      c ∈ m.emptyCells t ∧ t.game.Reaches mustWin winner own (theirs.add c) true) :
    t.game.Reaches mustWin winner own (theirs.add move) true := by
  have own_iff := fits.own_iff
  simp only [Marks.emptyCells, List.mem_filter, Table.mem_cells, decide_eq_true_eq] at answers
  unfold allDominated at checked
  split at checked
  next free =>
    obtain ⟨better, mem, dominates⟩ := isDominated_iff.mp (List.all_eq_true.mp checked move mem)
    obtain ⟨⟨on, _⟩, answer⟩ := answers better mem
    exact fits.dominated free empty on dominates answer (by rw [own_iff]; omega)
  next =>
    simp only [Bool.and_eq_true, List.all_eq_true (l := moves), List.any_eq_true, beq_iff_eq]
      at checked
    obtain ⟨idle, better, mem', sure, idle'⟩ := checked
    replace idle := idle move mem
    obtain ⟨⟨on, _⟩, answer⟩ := answers better mem'
    have on : move < t.size ∧ better < t.size := ⟨empty.1, on⟩
    have free : m.level move ≤ 4 ∧ m.level better ≤ 4 :=
      ⟨by simpa using (List.mem_filter.mp (fits.mem_emptyCells empty)).2, by omega⟩
    have := fits.not_theirs sure
    simp only [isIdle, List.all_append, Bool.and_eq_true] at idle idle'
    obtain ⟨-, theirs_of, of_theirs, -⟩ := fits
    clear answers
    have renamed := (Renaming.reaches_iff
      (keepsLines_of_idle on free ⟨idle.1, idle'.1⟩ (by grind [Marks.hasStone, Stones.add]))
      (keepsLines_of_idle on free ⟨idle.2, idle'.2⟩ (by grind [Marks.hasStone, Stones.add]))).mp
        answer
    clear idle idle'
    have same : (exchanging t move better on).stones own = own := by
      funext c
      simp only [Renaming.stones, exchanging]
      grind [exchange]
    have moved : (exchanging t move better on).stones (theirs.add better) = theirs.add move := by
      funext c
      simp only [Renaming.stones, exchanging, Stones.add]
      grind [exchange, IsEmpty]
    rwa [same, moved] at renamed

end Pencil.Mnk
