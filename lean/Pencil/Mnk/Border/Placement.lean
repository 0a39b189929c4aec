import Pencil.Mnk.Border.Covering
import Pencil.Mnk.Border.Geometry
import Pencil.Mnk.Check.StandIn

/-! Lays a finite board with a border over a real board, which gives a frame. -/
namespace Pencil.Mnk
open Game

/-- The board of a `beyond` step. -/
structure BorderedBoard where
  rules : Rules
  board : Board rules
  isInner : Nat → Bool
  table : Table
  table_eq : table = board.table.confine isInner
  border : Border table
  isInner_eq : border.isInner = isInner

namespace BorderedBoard

def make? (rules : Rules) (isInner : Nat → Bool) : Option BorderedBoard := do
  let board ← Board.make? rules
  let table := board.table.confine isInner
  let outside := table.cells.filter (!isInner ·)
  if checked : 4 ≤ outside.length ∧ table.isFreestyle then
    return ⟨rules, board, isInner, table, rfl, ⟨isInner, outside, rfl, checked.1, checked.2⟩, rfl⟩
  else none

variable (outer : BorderedBoard) (real : Rules) (motion : Motion)

/-- Cell 0 stands for all the cells beyond the board. -/
def cellOf (a : Point) : Nat :=
  if InBox outer.rules.sides (motion.forth a) then outer.board.points.idxOf (motion.forth a) else 0

/-- The inner cells are real ones, and no real line through one of them leaves the outer board. -/
def LiesOver : Prop :=
  real.IsFlat ∧ outer.rules.IsFlat ∧ outer.rules.k = real.k ∧ outer.rules.weak = real.weak ∧
  0 < outer.board.table.size ∧ ¬outer.isInner 0 ∧
  (¬real.weak → ∃ l ∈ outer.board.table.oLines,
    l.cells.length ≤ real.k ∧ ∀ c ∈ l.cells, ¬outer.isInner c) ∧
  ∀ c ∈ outer.board.table.cells, outer.isInner c →
    InBox real.sides (motion.back (outer.board.point c)) ∧
    ∀ step ∈ stepsOf 2, ∀ steps ∈ List.range real.k,
      ∀ near ∈ [List.zipWith (fun (c e : Int) => c + (steps : Nat) * e) (outer.board.point c) step],
        InBox real.sides (motion.back near) → InBox outer.rules.sides near

instance : Decidable (outer.LiesOver real motion) := by
  unfold LiesOver
  repeat refine @instDecidableAnd _ _ inferInstance ?_
  exact @List.decidableBAll _ _ (fun _ => inferInstance) _

variable {outer real motion}

theorem cellOf_back {point : Point} (on : InBox outer.rules.sides point) :
    outer.cellOf motion (motion.back point) = outer.board.points.idxOf point := by
  simp [cellOf, motion.forth_back, on]

theorem of_inner (lies : outer.LiesOver real motion) {a : Point}
    (inner : outer.isInner (outer.cellOf motion a)) :
    outer.cellOf motion a < outer.board.table.size ∧
      outer.board.point (outer.cellOf motion a) = motion.forth a := by
  unfold cellOf at *
  split at inner
  next on => simpa only [on, if_true] using outer.board.point_idxOf on
  next => exact (lies.2.2.2.2.2.1 inner).elim

theorem inner_on (lies : outer.LiesOver real motion) {a : Point}
    (inner : outer.isInner (outer.cellOf motion a)) : InBox real.sides a := by
  obtain ⟨on, same⟩ := of_inner lies inner
  simpa [same, motion.back_forth] using (lies.2.2.2.2.2.2.2 _ (by simpa using on) inner).1

theorem xLine (lies : outer.LiesOver real motion) {l : Line Nat}
    (mem : l ∈ outer.board.table.lines .x) (inner : ∀ c ∈ l.cells, outer.isInner c) :
    ∃ line, real.game.counts .x line ∧ ∀ a ∈ line.cells, outer.cellOf motion a ∈ l.cells := by
  obtain ⟨line, counts, rfl⟩ := outer.board.of_table .x l mem
  obtain ⟨-, on, -, run⟩ := lies.2.1.counts_iff.mp counts
  have cells : ∀ a ∈ line.cells.map motion.back,
      outer.cellOf motion a ∈ (numbered outer.board.points line).cells :=
    List.forall_mem_map.mpr fun point h => cellOf_back (on point h) ▸ List.mem_map_of_mem h
  exact ⟨⟨line.cells.map motion.back, []⟩, lies.1.counts_iff.mpr ⟨fun _ => rfl,
    fun a h => inner_on lies (inner _ (cells a h)), rfl, lies.2.2.1 ▸ motion.back_keeps _ _ run⟩,
      cells⟩

theorem oLine (lies : outer.LiesOver real motion) {line : Line Point}
    (counts : real.game.counts .o line) : ∃ l ∈ outer.board.table.lines .o,
      (∀ c ∈ l.cells, ∃ a ∈ line.cells, outer.cellOf motion a = c) ∨
        (∀ c ∈ l.cells, ¬outer.isInner c) ∧
          (∀ a ∈ line.cells, ¬outer.isInner (outer.cellOf motion a)) ∧
          line.cells.Nodup ∧ l.cells.length ≤ line.cells.length := by
  have ⟨flat, flat', k, weak, _, _, spare, deep⟩ := lies
  obtain ⟨scores, on, -, run⟩ := flat.counts_iff.mp counts
  have moved := motion.forth_keeps _ _ run
  by_cases touches : ∃ a ∈ line.cells, outer.isInner (outer.cellOf motion a)
  · obtain ⟨a, mem, inner⟩ := touches
    obtain ⟨within, same⟩ := of_inner lies inner
    have inside : ∀ c ∈ line.cells, InBox outer.rules.sides (motion.forth c) := fun c h => by
      obtain ⟨row, column, down, right, step, start, steps, few, stop⟩ :=
        moved.reach (List.mem_map_of_mem mem) (List.mem_map_of_mem h)
      refine (deep _ (by simpa using within) inner).2 [down, right]
        (mem_stepsOf.mpr (by unfold IsStep at step; simp; omega)) steps (by simpa) _
        (by simp [same, start, stop, along]) (by simpa [motion.back_forth] using on c h)
    obtain ⟨l, mem, part⟩ := outer.board.to_table .o ⟨line.cells.map motion.forth, []⟩
      (flat'.counts_iff.mpr ⟨weak ▸ scores, List.forall_mem_map.mpr inside, rfl, k ▸ moved⟩)
    simp only [Line.isPartOf, numbered, Bool.and_eq_true, isSubset_iff, List.map_map, List.mem_map]
      at part
    refine ⟨l, mem, .inl fun c h => ?_⟩
    obtain ⟨a, inLine, rfl⟩ := part.1 c h
    exact ⟨a, inLine, by simp [cellOf, inside a inLine]⟩
  · obtain ⟨l, mem, short, outside⟩ := spare fun weak => nomatch scores weak
    exact ⟨l, mem,
      .inr ⟨outside, fun a h inner => touches ⟨a, h, inner⟩, run.nodup, run.length ▸ short⟩⟩

def frame (lies : outer.LiesOver real motion) : Frame outer.border real.game :=
  have size : outer.table.size = outer.board.table.size := by rw [outer.table_eq]; rfl
  { cellOf := outer.cellOf motion
    place := fun c => motion.back (outer.board.point c)
    free := Rules.freestyle lies.1.2.1
    cellOf_lt := fun a => by
      rw [size, cellOf]
      split
      next on => exact (outer.board.point_idxOf on).1
      next => exact lies.2.2.2.2.1
    cellOf_place := fun c on =>
      have ⟨inside, same⟩ := outer.board.idxOf_point (size ▸ on)
      (cellOf_back inside).trans same
    place_cellOf := fun a inner => by
      rw [(of_inner lies (outer.isInner_eq ▸ inner)).2, motion.back_forth]
    onBoard := fun _ inner => inner_on lies (outer.isInner_eq ▸ inner)
    xLines := fun l mem => by
      rw [outer.table_eq] at mem
      obtain ⟨mem, inner⟩ := List.mem_filter.mp mem
      rw [outer.isInner_eq]
      exact ⟨List.all_eq_true.mp inner, xLine lies mem (List.all_eq_true.mp inner)⟩
    oLines := fun _ counts => by
      rw [outer.isInner_eq, show outer.table.lines .o = outer.board.table.lines .o by
        rw [outer.table_eq]; rfl]
      exact oLine lies counts }

end BorderedBoard

namespace Frame
variable {t : Table} {b : Border t} {g : Game Point} (f : Frame b g)

/-- Marks each inner cell by its real cell, and the border with one level. -/
def marks (inside : Point → UInt8) (outside : UInt8) : Marks :=
  .ofFn t fun c => if b.isInner c then inside (f.place c) else outside

theorem level_marks (inside : Point → UInt8) (outside : UInt8) (a : Point) :
    (f.marks inside outside).level (f.cellOf a) =
      (if b.isInner (f.cellOf a) then inside a else outside).toNat := by
  rw [marks, Marks.level_ofFn (f.cellOf_lt a)]
  split <;> simp [f.place_cellOf, *]

theorem marks_uniform (inside : Point → UInt8) {outside : UInt8} (empty : outside.toNat ≤ 4) :
    b.IsUniform (f.marks inside outside) := by
  intro c d on on' _ _
  simp [marks, Marks.level_ofFn on, Marks.level_ofFn on', *]

def ownerLevel : Option Player → UInt8
  | none => 0
  | some .x => 6
  | some .o => 5

/-- The known board covers the position with these stones. -/
def coversStones (known : Marks) (stones : List (Point × Player)) : Bool :=
  stones.all (fun stone => b.isInner (f.cellOf stone.1)) &&
    covers t known (f.marks (fun a => ownerLevel (stones.lookup a)) 0)

theorem coversStones_sound {known : Marks} {stones : List (Point × Player)} {first : Bool}
    (covered : f.coversStones known stones) (proved : b.Proves known first) :
    g.Reaches true .x (fun a => g.onBoard a ∧ stones.lookup a = some .x)
      (fun a => g.onBoard a ∧ stones.lookup a = some .o) first := by
  classical
  simp only [coversStones, Bool.and_eq_true, List.all_eq_true] at covered
  have inner : ∀ a, ¬b.isInner (f.cellOf a) → stones.lookup a = none := fun a outside =>
    List.lookup_eq_none_iff.mpr fun stone mem => by have := covered.1 stone mem; grind
  have level : ∀ a, (f.marks (fun a => ownerLevel (stones.lookup a)) 0).level (f.cellOf a) =
      if g.onBoard a ∧ stones.lookup a = some .x then 6
      else if g.onBoard a ∧ stones.lookup a = some .o then 5 else 0 := by
    intro a
    rw [level_marks]
    by_cases inside : b.isInner (f.cellOf a)
    · rcases stones.lookup a with _ | _ | _ <;> simp [inside, f.onBoard a inside, ownerLevel]
    · simp [inside, inner a inside]
  refine covers_sound (f := f) covered.2 proved ⟨f.marks_uniform _ (by decide), ?_, ?_, ?_, ?_⟩
  all_goals simp only [level]; clear level inner covered
  iterate 3 grind
  rintro zone small (_ | ⟨a, _⟩) - - placed
  · simp
  · have := placed a (by simp)
    grind

end Frame
end Pencil.Mnk
