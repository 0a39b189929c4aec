import Pencil.Mnk.Check.Marks

/-! Winning cells, the stones that the loser needs, and the reason `threats`. -/
namespace Pencil.Mnk
open Game

/-- The zone holds enough cells of the line that `stones` of them are free of extra stones. -/
@[inline] def zoneSpares (m : Marks) (l : Line Nat) (stones zone : Nat) : Bool :=
  zone + stones ≤ l.cells.countP (m.level · ≤ zone)

def lineNeeds (m : Marks) (stones : Nat) (l : Line Nat) : Bool :=
  zoneSpares m l stones 3 || l.cells.any (m.hasStone true) || zoneSpares m l stones 0 ||
    zoneSpares m l stones 1 || zoneSpares m l stones 2 || l.flanks.any (m.hasStone false)

/-- Each line that the loser may complete lacks at least `stones` stones. A long line within the
widest zone always does, so on a large board only the lines through a few cells are tried. -/
def loserNeeds (t : Table) (winner : Player) (m : Marks) (stones : Nat) : Bool :=
  if 3 + stones ≤ (t.index winner.other).shortest then
    t.cells.all fun c =>
      m.level c ≤ 3 || m.hasStone true c || (t.through winner.other c).all (lineNeeds m stones)
  else (t.lines winner.other).all (lineNeeds m stones)

/-- The one cell that the winner lacks, if it is surely empty. -/
def soleGap (m : Marks) : List Nat → Option Nat
  | [] => none
  | c :: rest =>
    if m.hasStone true c then soleGap m rest
    else if m.level c == 0 && rest.all (m.hasStone true) then some c else none

def completions (m : Marks) (lines : List (Line Nat)) : List Nat :=
  lines.filterMap fun l =>
    (soleGap m l.cells).filter fun c => l.flanks.all fun f => f != c && !m.hasStone true f

/-- A cell may be listed more than once. -/
def winningCells (t : Table) (winner : Player) (m : Marks) : List Nat :=
  if 2 ≤ (t.index winner).shortest then
    (t.cells.filter (m.hasStone true)).flatMap fun c => completions m (t.through winner c)
  else completions m (t.lines winner)

/-- The winner takes the cells in turn, and the loser must block a line after each. -/
def checkThreats (t : Table) (winner : Player) (m : Marks) : List Nat → Bool
  | [] => !(winningCells t winner m).isEmpty
  | c :: rest =>
    c < t.size && m.level c == 0 &&
      let next := m.set c 6
      loserNeeds t winner next 2 &&
        match winningCells t winner next with
        | [] => false
        | block :: others =>
          if others.any (· != block) then rest.isEmpty
          else checkThreats t winner (next.set block 5) rest

variable {t : Table} {winner : Player} {m : Marks} {own theirs : Stones Nat} {mustWin : Bool}

theorem loserNeeds_zone {stones : Nat} (needs : loserNeeds t winner m stones) {l : Line Nat}
    (mem : l ∈ t.lines winner.other) (live : ∀ c ∈ l.cells, m.level c ≤ 5)
    (flanks : ∀ c ∈ l.flanks, m.level c ≠ 5) :
    ∃ zone < 4, zone + stones ≤ (l.cells.filter (m.level · ≤ zone)).length := by
  have : lineNeeds m stones l := by
    unfold loserNeeds at needs
    split at needs
    next long =>
      by_cases inZone : ∀ c ∈ l.cells, m.level c ≤ 3
      · have := Table.shortest_le mem
        have := List.countP_eq_length (p := (m.level · ≤ 3)).mpr (by simpa using inZone)
        grind [lineNeeds, zoneSpares]
      obtain ⟨c, has, high⟩ : ∃ c ∈ l.cells, 3 < m.level c := by simpa using inZone
      have on := (Table.within mem).2.1 c has
      have tried := List.all_eq_true.mp needs c (by simpa)
      simp only [Bool.or_eq_true, List.all_eq_true] at tried
      exact tried.resolve_left (by grind [Marks.hasStone]) l ((Table.mem_through on).mpr ⟨mem, has⟩)
    next => exact List.all_eq_true.mp needs l mem
  simp only [lineNeeds, zoneSpares, Bool.or_eq_true, decide_eq_true_eq,
    List.countP_eq_length_filter] at this
  rcases this with ((((h | h) | h) | h) | h) | h
  case inl.inl.inl.inl.inr | inr => grind [Marks.hasStone]
  all_goals exact ⟨_, by decide, h⟩

theorem Fits.no_line (fits : Fits t m own theirs) {stones : Nat}
    (needs : loserNeeds t winner m (stones + 1)) : ¬t.game.HasLine winner.other theirs := by
  intro ⟨l, mem, cells, flanks⟩
  obtain ⟨distinct, _, on⟩ := Table.within mem
  obtain ⟨zone, small, many⟩ := loserNeeds_zone needs mem
    (fun c h => (fits.of_theirs c (cells c h)).2) fun c h => mt (fits.theirs_of c (on c h))
      (flanks c h)
  have := fits.limit zone small _ (distinct.filter (m.level · ≤ zone)) (by grind)
  omega

theorem Fits.no_line_after (fits : Fits t m own theirs) (needs : loserNeeds t winner m 2)
    {move : Nat} (free : m.level move ≤ 5) : ¬t.game.HasLine winner.other (theirs.add move) := by
  intro ⟨l, mem, cells, flanks⟩
  obtain ⟨distinct, _, on⟩ := Table.within mem
  have := fits.of_theirs
  obtain ⟨zone, small, many⟩ := loserNeeds_zone needs mem (by grind [Stones.add])
    fun c h => mt (.inr ∘ fits.theirs_of c (on c h)) (flanks c h)
  have inZone : (l.cells.filter (m.level · ≤ zone)).Nodup := distinct.filter _
  have := fits.limit zone small _ (inZone.erase move) fun c h => by
    have := inZone.mem_erase_iff.mp h
    grind [Stones.add]
  have := List.le_length_erase (a := move) (l := l.cells.filter (m.level · ≤ zone))
  omega

theorem soleGap_sound {cells : List Nat} {c : Nat} (found : soleGap m cells = some c) :
    c ∈ cells ∧ m.level c = 0 ∧ ∀ d ∈ cells, d = c ∨ 5 < m.level d := by
  induction cells <;> grind [soleGap, Marks.hasStone]

theorem exists_winningLine {c : Nat} (mem : c ∈ winningCells t winner m) :
    ∃ l ∈ t.lines winner, soleGap m l.cells = some c ∧ l.flanks.all fun f =>
      f != c && !m.hasStone true f := by
  unfold winningCells at mem
  split at mem <;> simp only [completions, List.mem_flatMap, List.mem_filter, List.mem_filterMap,
    Option.filter_eq_some_iff, Table.mem_cells] at mem
  · obtain ⟨_, ⟨on, -⟩, l, through, found⟩ := mem
    exact ⟨l, ((Table.mem_through on).mp through).1, found⟩
  · exact mem

theorem Fits.winning (fits : Fits t m own theirs) {c : Nat} (mem : c ∈ winningCells t winner m) :
    c < t.size ∧ m.level c = 0 ∧ t.game.HasLine winner (own.add c) := by
  obtain ⟨l, mem, found, flanks⟩ := exists_winningLine mem
  obtain ⟨inLine, sure, rest⟩ := soleGap_sound found
  obtain ⟨_, on, _⟩ := Table.within mem
  have := fits.own_iff
  exact ⟨on c inLine, sure, l, mem, by grind [Stones.add], by grind [Stones.add, Marks.hasStone]⟩

/-- A move of the loser's that leaves a winning cell loses at once. -/
theorem Fits.unblocked (fits : Fits t m own theirs) (needs : loserNeeds t winner m 2)
    {c move : Nat} (mem : c ∈ winningCells t winner m) (other : c ≠ move)
    (free : m.level move ≤ 5) : t.game.Reaches mustWin winner own (theirs.add move) true := by
  obtain ⟨on, sure, hasLine⟩ := fits.winning mem
  have empty := fits.isEmpty on sure
  exact .move ⟨on, empty.2.1, by simp [Stones.add, other, empty.2.2]⟩
    (.line (fits.no_line_after needs free) hasLine)

theorem checkThreats_sound {cells : List Nat} (checked : checkThreats t winner m cells)
    (fits : Fits t m own theirs) (noLine : cells = [] → ¬t.game.HasLine winner.other theirs) :
    t.game.Reaches mustWin winner own theirs true := by
  induction cells generalizing m own theirs with
  | nil =>
    obtain ⟨c, mem⟩ := List.exists_mem_of_ne_nil (winningCells t winner m)
      (by simpa [checkThreats] using checked)
    obtain ⟨on, sure, hasLine⟩ := fits.winning mem
    exact .move (fits.isEmpty on sure) (.line (noLine rfl) hasLine)
  | cons c rest ih =>
    simp only [checkThreats, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at checked
    obtain ⟨⟨on, sure⟩, needs, forcing⟩ := checked
    refine .move (fits.isEmpty on sure) ?_
    have next := fits.add_own on sure
    split at forcing
    · contradiction
    next block others listed =>
    have mem : block ∈ winningCells t winner (m.set c 6) := by simp [listed]
    obtain ⟨on', sure', _⟩ := next.winning mem
    have blocked : t.game.Reaches mustWin winner (own.add c) (theirs.add block) true := by
      split at forcing
      next double =>
        obtain ⟨second, mem', other⟩ := List.any_eq_true.mp double
        exact next.unblocked needs (c := second) (by simp [listed, mem']) (by simpa using other)
          (by omega)
      next => exact ih forcing (next.add_theirs on' sure') fun _ =>
        (next.no_line_after needs (by omega))
    refine .replies (next.no_line needs) blocked fun move empty => ?_
    by_cases same : block = move
    · exact same ▸ blocked
    · have := next.mem_emptyCells empty
      exact next.unblocked needs mem same (by grind [Marks.emptyCells])

end Pencil.Mnk
