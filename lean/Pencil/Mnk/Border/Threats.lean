import Pencil.Mnk.Border.Frame
import Pencil.Mnk.Check.Threats

/-! Threats are also sound in a frame, because "the loser needs n" is about one line at a time. -/
namespace Pencil.Mnk.Frame
open Game
variable {t : Table} {b : Border t} {g : Game Point} {f : Frame b g} {m : Marks}
  {own theirs : Stones Point}

theorem loserNeeds_zone {stones : Nat} (uniform : b.IsUniform m)
    (needs : loserNeeds t .x m (stones + 1)) {real : Line Point} (counts : g.counts .o real)
    (live : ∀ a ∈ real.cells, m.level (f.cellOf a) ≤ 5) :
    ∃ zone < 4, ∃ cells : List Point, cells.Nodup ∧ zone + stones < cells.length ∧
      ∀ a ∈ cells, a ∈ real.cells ∧ m.level (f.cellOf a) ≤ zone := by
  obtain ⟨l, mem, matched⟩ := f.oLines real counts
  obtain ⟨distinct, on, -⟩ := Table.within mem
  have zones := fun live => Mnk.loserNeeds_zone needs mem live
    (by simp [Table.freestyle b.free _ _ mem])
  rcases matched with listed | ⟨outside, outside', distinct', long⟩
  · obtain ⟨zone, small, many⟩ := zones (by grind)
    let source (c : Nat) := (real.cells.find? (f.cellOf · = c)).getD []
    have found : ∀ c ∈ l.cells, source c ∈ real.cells ∧ f.cellOf (source c) = c := by
      intro c h
      obtain ⟨a, first⟩ := Option.isSome_iff_exists.mp
        (List.find?_isSome (p := (f.cellOf · = c)).mpr (by simpa using listed c h))
      simpa [source, first, List.mem_of_find?_eq_some first] using List.find?_some first
    refine ⟨zone, small, (l.cells.filter (m.level · ≤ zone)).map source,
      ?_, by rwa [List.length_map],
      List.forall_mem_map.mpr (by grind)⟩
    exact List.pairwise_map.mpr ((distinct.filter _).imp_of_mem (by grind))
  · obtain ⟨zone, small, many⟩ := zones fun c h =>
      Nat.le_succ_of_le (uniform c c (on c h) (on c h) (outside c h) (outside c h)).2
    obtain ⟨c, inZone⟩ := List.exists_mem_of_length_pos (Nat.lt_of_lt_of_le (by omega) many)
    obtain ⟨h, low⟩ := List.mem_filter.mp inZone
    have := List.length_filter_le (m.level · ≤ zone) l.cells
    exact ⟨zone, small, real.cells, distinct', by omega, fun a h' => ⟨h',
      (uniform c _ (on c h) (f.cellOf_lt a) (outside c h) (outside' a h')).1 ▸
        of_decide_eq_true low⟩⟩

theorem Fits.no_line (fits : f.Fits m own theirs) {stones : Nat}
    (needs : loserNeeds t .x m (stones + 1)) : ¬g.HasLine .o theirs := by
  intro ⟨real, counts, filled, _⟩
  obtain ⟨zone, small, cells, distinct, many, inside⟩ :=
    loserNeeds_zone fits.uniform needs counts fun a h => fits.of_theirs a (filled a h)
  have := fits.limit zone small cells distinct (.inr ⟨real, counts, by grind⟩) (by grind)
  omega

theorem Fits.no_line_after (fits : f.Fits m own theirs) (needs : loserNeeds t .x m 2) {move : Point}
    (free : m.level (f.cellOf move) ≤ 5) : ¬g.HasLine .o (theirs.add move) := by
  intro ⟨real, counts, filled, _⟩
  obtain ⟨zone, small, cells, distinct, many, inside⟩ := loserNeeds_zone (f := f) fits.uniform needs
    counts fun a h => (filled a h).elim (· ▸ free) (fits.of_theirs a)
  have := fits.limit zone small _ (distinct.erase move)
    (.inr ⟨real, counts, fun a h => (inside a (List.mem_of_mem_erase h)).1⟩) fun a h => by
      have := distinct.mem_erase_iff.mp h
      grind [Stones.add]
  have := List.le_length_erase (a := move) (l := cells)
  omega

theorem Fits.winning (fits : f.Fits m own theirs) {c : Nat} (mem : c ∈ winningCells t .x m) :
    c < t.size ∧ b.isInner c ∧ m.level c = 0 ∧ g.HasLine .x (own.add (f.place c)) := by
  obtain ⟨l, mem, found, -⟩ := exists_winningLine mem
  obtain ⟨inLine, sure, rest⟩ := soleGap_sound found
  have on := (Table.within mem).2.1 c inLine
  obtain ⟨inner, real, counts, cells⟩ := f.xLines l mem
  exact ⟨on, inner c inLine, sure, real, counts, fun a h =>
    (rest _ (cells a h)).imp (cellOf_eq_iff on (inner c inLine) a).mp (fits.own_iff a).mpr,
    by simp [f.free _ _ counts]⟩

theorem Fits.unblocked (fits : f.Fits m own theirs) (needs : loserNeeds t .x m 2) {c : Nat}
    {move : Point} (mem : c ∈ winningCells t .x m) (other : c ≠ f.cellOf move)
    (free : m.level (f.cellOf move) ≤ 5) : g.Reaches true .x own (theirs.add move) true := by
  obtain ⟨on, inner, sure, hasLine⟩ := fits.winning mem
  have empty := fits.isEmpty on inner sure
  have := f.cellOf_place c on
  exact .move ⟨empty.1, empty.2.1, by grind [Stones.add, IsEmpty]⟩
    (.line (fits.no_line_after needs free) hasLine)

theorem checkThreats_sound {cells : List Nat} (checked : checkThreats t .x m cells)
    (inner : ∀ c ∈ cells, b.isInner c) (fits : f.Fits m own theirs)
    (noLine : cells = [] → ¬g.HasLine .o theirs) : g.Reaches true .x own theirs true := by
  induction cells generalizing m own theirs with
  | nil =>
    obtain ⟨c, mem⟩ := List.exists_mem_of_ne_nil (winningCells t .x m)
      (by simpa [checkThreats] using checked)
    obtain ⟨on, inner, sure, hasLine⟩ := fits.winning mem
    exact .move (fits.isEmpty on inner sure) (.line (noLine rfl) hasLine)
  | cons c rest ih =>
    simp only [checkThreats, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at checked
    obtain ⟨⟨on, sure⟩, needs, forcing⟩ := checked
    obtain ⟨inner, inners⟩ := List.forall_mem_cons.mp inner
    refine .move (fits.isEmpty on inner sure) ?_
    have next := fits.add_own on inner sure
    split at forcing
    · contradiction
    next block others listed =>
    have mem : block ∈ winningCells t .x (m.set c 6) := by simp [listed]
    obtain ⟨on', inner', sure', -⟩ := next.winning mem
    have back := f.cellOf_place block on'
    have free : (m.set c 6).level (f.cellOf (f.place block)) ≤ 5 := by simp [back, sure']
    have blocked : g.Reaches true .x (own.add (f.place c)) (theirs.add (f.place block)) true := by
      split at forcing
      next double =>
        obtain ⟨second, mem', other⟩ := List.any_eq_true.mp double
        exact next.unblocked needs (c := second) (by simp [listed, mem'])
          (by simpa [back] using other) free
      next =>
        exact ih forcing inners (next.add_theirs on' inner' sure') fun _ =>
          next.no_line_after needs free
    refine .replies (next.no_line needs) blocked fun move empty => ?_
    by_cases same : block = f.cellOf move
    · exact (cellOf_eq_iff on' inner' move).mp same.symm ▸ blocked
    · have := next.mem_emptyCells empty
      exact next.unblocked needs mem same (by grind [Marks.emptyCells])

end Pencil.Mnk.Frame
