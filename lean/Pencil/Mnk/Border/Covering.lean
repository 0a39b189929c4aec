import Pencil.Mnk.Border.Frame
import Pencil.Mnk.Check.Covering

/-!
Covering is also sound in a frame. A bound of under four stones cannot count any cell of the
border, because it would then count them all.
-/
namespace Pencil.Mnk.Frame
open Game
variable {t : Table} {b : Border t} {g : Game Point} {f : Frame b g} {known wanted : Marks}
  {own theirs : Stones Point} {first : Bool}

theorem Fits.le_mostStones (fits : f.Fits wanted own theirs) (uniform : b.IsUniform known)
    {zone inner : Nat} (few : mostStones t known wanted zone inner < 4) {extra : List Point}
    (distinct : extra.Nodup) (line : InOneLine g extra)
    (placed : ∀ a ∈ extra, known.level (f.cellOf a) ≤ zone ∧
      (theirs a ∨ inner < wanted.level (f.cellOf a) ∧ wanted.level (f.cellOf a) ≤ 5)) :
    extra.length ≤ mostStones t known wanted zone inner := by
  simp only [mostStones, List.countP_eq_length_filter] at *
  generalize listed : t.cells.filter _ = counted at *
  have mem_counted : ∀ c, c ∈ counted ↔
      c < t.size ∧ known.level c ≤ zone ∧ inner < wanted.level c ∧ wanted.level c ≤ 5 := by
    simp [← listed, and_assoc]
  have inside : ∀ c ∈ counted, b.isInner c :=
      fun c mem => Classical.byContradiction fun outside => by
    have := length_le_of_subset (inner := b.outside) (outer := counted)
      (by rw [b.outside_eq, t.cells_eq]; exact List.nodup_range.filter _) fun d h => by
        have := uniform c d
        have := fits.uniform c d
        grind [b.outside_eq]
    have := b.wide
    omega
  have := fits.of_theirs
  have := f.cellOf_lt
  have low :=
    fits.limit inner (by omega) _ (distinct.filter fun a => wanted.level (f.cellOf a) ≤ inner)
    (line.sublist List.filter_sublist) (by grind)
  have high :=
    length_le_of_subset (distinct.filter fun a => ¬decide (wanted.level (f.cellOf a) ≤ inner))
    (outer := counted.map f.place) fun a h =>
      have mem : f.cellOf a ∈ counted := by grind
      List.mem_map.mpr ⟨_, mem, f.place_cellOf a (inside _ mem)⟩
  have split := List.length_eq_countP_add_countP (l := extra) fun a =>
    wanted.level (f.cellOf a) ≤ inner
  simp only [List.countP_eq_length_filter, List.length_map] at split high
  omega

theorem Fits.limit_after (fits : f.Fits wanted own theirs) (uniform : b.IsUniform known)
    {zone least : Nat} (small : zone < 4)
    (found : leastLevel (stretchesOf t known wanted) zone = some least)
    {move : Option Point} (allowed : ∀ a ∈ move, wanted.level (f.cellOf a) ≤ 4 ∧
      (zone < known.level (f.cellOf a) ∨ least ≤ wanted.level (f.cellOf a)))
    {extra : List Point} (distinct : extra.Nodup) (line : InOneLine g extra)
    (placed : ∀ a ∈ extra, (a ∈ move ∨ theirs a) ∧ known.level (f.cellOf a) ≤ zone) :
    extra.length ≤ zone := by
  obtain ⟨inner, _, bound, spare | rfl⟩ := leastLevel_sound found
  · have := fits.le_mostStones uniform (zone := zone) (inner := inner) (by omega)
      (distinct.erase (move.getD [])) (line.sublist List.erase_sublist) fun a mem => by
        have := distinct.mem_erase_iff.mp mem
        cases move <;> grind
    have := List.le_length_erase (a := move.getD []) (l := extra)
    omega
  · exact Nat.le_trans (fits.le_mostStones uniform (by omega) distinct line (by grind)) bound

theorem compare_sound {r : Comparison} (compared : compare t known wanted = some r)
    (proved : b.Proves known first) (fits : f.Fits wanted own theirs) {move : Option Point}
    (allowed : ∀ a ∈ move, wanted.level (f.cellOf a) ≤ 4 ∧ r.allows known wanted (f.cellOf a)) :
    g.Reaches true .x own (fun a => a ∈ move ∨ theirs a) first := by
  obtain ⟨stones, zone0, zone1, zone2, zone3, -⟩ := compare_eq_some compared
  replace stones := fun a => (stones _ (f.cellOf_lt a)).1
  have limit : ∀ zone < 4, ∀ extra : List Point, extra.Nodup → InOneLine g extra →
      (∀ a ∈ extra, (a ∈ move ∨ theirs a) ∧ known.level (f.cellOf a) ≤ zone) →
        extra.length ≤ zone := by
    simp only [Comparison.allows, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at allowed
    intro zone small extra
    match zone with
    | 0 => exact fits.limit_after proved.uniform small zone0 (by grind)
    | 1 => exact fits.limit_after proved.uniform small zone1 (by grind)
    | 2 => exact fits.limit_after proved.uniform small zone2 (by grind)
    | 3 => exact fits.limit_after proved.uniform small zone3 (by grind)
  clear zone0 zone1 zone2 zone3
  obtain ⟨-, own_iff, -, of_theirs, -⟩ := fits
  exact (proved.wins f (theirs := fun a => (a ∈ move ∨ theirs a) ∨ known.level (f.cellOf a) = 5)
    ⟨proved.uniform, fun _ => .rfl, by grind, by grind, fun zone small extra distinct line _ =>
      limit zone small extra distinct line (by grind)⟩).mono f.free (by grind) fun _ => .inl

theorem covers_sound (covered : covers t known wanted) (proved : b.Proves known first)
    (fits : f.Fits wanted own theirs) : g.Reaches true .x own theirs first := by
  obtain ⟨r, compared, -⟩ := (Option.any_eq_true _ _).mp covered
  simpa using compare_sound compared proved fits (move := none) (by simp)

theorem allows_sound {r : Comparison} (compared : compare t known wanted = some r)
    (proved : b.Proves known first) (fits : f.Fits wanted own theirs) {move : Point}
    (empty : wanted.level (f.cellOf move) ≤ 4) (allowed : r.allows known wanted (f.cellOf move)) :
    g.Reaches true .x own (theirs.add move) first :=
  (compare_sound compared proved fits (move := some move) (by simp [empty, allowed])).mono f.free
    (fun _ => id) (by grind [Stones.add])

end Pencil.Mnk.Frame
