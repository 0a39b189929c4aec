import Pencil.Mnk.Check.Marks

/-!
After a `beyond` step, the border of a finite board stands for any number of cells. A frame says
which cell of that board stands for each cell of the real one. Statements then allow more than
they do elsewhere: the limits on O's extra stones hold for each line by itself.
-/
namespace Pencil.Mnk
open Game

structure Border (t : Table) where
  isInner : Nat → Bool
  outside : List Nat
  outside_eq : outside = t.cells.filter (!isInner ·)
  /-- The border has more cells than any mark allows stones. -/
  wide : 4 ≤ outside.length
  free : t.isFreestyle

variable {t : Table}

namespace Border
variable (b : Border t)

/-- The cells of the border are empty, and have the same mark. -/
def IsUniform (m : Marks) : Prop :=
  ∀ c d, c < t.size → d < t.size → ¬b.isInner c → ¬b.isInner d → m.level c = m.level d ∧
    m.level c ≤ 4

def isUniform (m : Marks) : Bool :=
  let level := m.level (b.outside.headD 0)
  level ≤ 4 && b.outside.all (m.level · == level)

variable {b} {m : Marks}

theorem isUniform_sound (checked : b.isUniform m) : b.IsUniform m := by
  simp only [isUniform, Bool.and_eq_true, List.all_eq_true] at checked
  generalize m.level (b.outside.headD 0) = level at checked
  grind [IsUniform, b.outside_eq]

theorem IsUniform.set (uniform : b.IsUniform m) {c : Nat} (inner : b.isInner c)
    (sure : m.level c = 0) (level : UInt8) : b.IsUniform (m.set c level) := by
  intro d e on on' outside outside'
  rw [Marks.level_set sure, Marks.level_set sure, if_neg (by grind), if_neg (by grind)]
  exact uniform d e on on' outside outside'

end Border

structure Frame (b : Border t) (g : Game Point) where
  cellOf : Point → Nat
  place : Nat → Point
  free : g.IsFreestyle
  cellOf_lt : ∀ a, cellOf a < t.size
  cellOf_place : ∀ c < t.size, cellOf (place c) = c
  place_cellOf : ∀ a, b.isInner (cellOf a) → place (cellOf a) = a
  onBoard : ∀ a, b.isInner (cellOf a) → g.onBoard a
  xLines : ∀ l ∈ t.lines .x, (∀ c ∈ l.cells, b.isInner c) ∧
    ∃ real, g.counts .x real ∧ ∀ a ∈ real.cells, cellOf a ∈ l.cells
  /-- Each of O's real lines is listed, or else it and some listed line are both all outside. -/
  oLines : ∀ real, g.counts .o real → ∃ l ∈ t.lines .o,
    (∀ c ∈ l.cells, ∃ a ∈ real.cells, cellOf a = c) ∨
      (∀ c ∈ l.cells, ¬b.isInner c) ∧ (∀ a ∈ real.cells, ¬b.isInner (cellOf a)) ∧
        real.cells.Nodup ∧ l.cells.length ≤ real.cells.length

def InOneLine (g : Game Point) (stones : List Point) : Prop :=
  stones.length ≤ 1 ∨ ∃ l, g.counts .o l ∧ ∀ a ∈ stones, a ∈ l.cells

theorem InOneLine.sublist {g : Game Point} {stones fewer : List Point} (h : InOneLine g stones)
    (part : fewer.Sublist stones) : InOneLine g fewer :=
  h.imp (Nat.le_trans part.length_le) fun ⟨l, counts, all⟩ =>
    ⟨l, counts, fun a mem => all a (part.subset mem)⟩

namespace Frame
variable {b : Border t} {g : Game Point} (f : Frame b g)

structure Fits (m : Marks) (own theirs : Stones Point) : Prop where
  uniform : b.IsUniform m
  own_iff : ∀ a, own a ↔ 5 < m.level (f.cellOf a)
  theirs_of : ∀ a, m.level (f.cellOf a) = 5 → theirs a
  of_theirs : ∀ a, theirs a → m.level (f.cellOf a) ≤ 5
  limit : ∀ zone < 4, ∀ extra : List Point, extra.Nodup → InOneLine g extra →
    (∀ a ∈ extra, theirs a ∧ m.level (f.cellOf a) ≤ zone) → extra.length ≤ zone

variable {f} {m : Marks} {own theirs : Stones Point} {c : Nat}

theorem cellOf_eq_iff (on : c < t.size) (inner : b.isInner c) (a : Point) :
    f.cellOf a = c ↔ a = f.place c :=
  ⟨fun same => same ▸ (f.place_cellOf a (same ▸ inner)).symm, fun same =>
    same ▸ f.cellOf_place c on⟩

theorem Fits.isEmpty (fits : f.Fits m own theirs) (on : c < t.size) (inner : b.isInner c)
    (sure : m.level c = 0) : g.IsEmpty own theirs (f.place c) := by
  have back := f.cellOf_place c on
  refine ⟨f.onBoard _ (by rwa [back]), by simp [fits.own_iff, back, sure], fun taken => ?_⟩
  simpa using fits.limit 0 (by decide) [f.place c] (by simp) (.inl (by simp)) (by simp [*])

theorem Fits.add_own (fits : f.Fits m own theirs) (on : c < t.size) (inner : b.isInner c)
    (sure : m.level c = 0) : f.Fits (m.set c 6) (own.add (f.place c)) theirs := by
  have level : ∀ d, (m.set c 6).level d = if d = c then 6 else m.level d := Marks.level_set sure 6
  have := (fits.isEmpty on inner sure).2.2
  have := cellOf_eq_iff (f := f) on inner
  obtain ⟨uniform, own_iff, theirs_of, of_theirs, limit⟩ := fits
  exact ⟨uniform.set inner sure _, by grind [Stones.add], by grind, by grind,
    fun zone small extra distinct line _ => limit zone small extra distinct line (by grind)⟩

theorem Fits.add_theirs (fits : f.Fits m own theirs) (on : c < t.size) (inner : b.isInner c)
    (sure : m.level c = 0) : f.Fits (m.set c 5) own (theirs.add (f.place c)) := by
  have level : ∀ d, (m.set c 5).level d = if d = c then 5 else m.level d := Marks.level_set sure 5
  have := cellOf_eq_iff (f := f) on inner
  obtain ⟨uniform, own_iff, theirs_of, of_theirs, limit⟩ := fits
  exact ⟨uniform.set inner sure _, by grind, by grind [Stones.add], by grind [Stones.add],
    fun zone small extra distinct line _ =>
      limit zone small extra distinct line (by grind [Stones.add])⟩

theorem Fits.mem_emptyCells (fits : f.Fits m own theirs) {a : Point}
    (empty : g.IsEmpty own theirs a) :
    f.cellOf a ∈ m.emptyCells t := by
  have := fits.own_iff a
  have := fits.theirs_of a
  have := f.cellOf_lt a
  grind [Game.IsEmpty, Marks.emptyCells]

end Frame

/-- X wins every position that fits the marks, in every frame. -/
structure Border.Proves (b : Border t) (m : Marks) (first : Bool) : Prop where
  uniform : b.IsUniform m
  wins : ∀ {g} (f : Frame b g) {own theirs}, f.Fits m own theirs →
    g.Reaches true .x own theirs first

end Pencil.Mnk
