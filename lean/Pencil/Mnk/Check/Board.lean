import Pencil.Mnk.Check.Marks
import Pencil.Mnk.Theory.Isomorphism

/-! Numbers the cells of a finite board, and lists its lines. The result is the same game. -/
namespace Pencil.Mnk
open Game

instance decideInBox : ∀ sides point, Decidable (InBox sides point)
  | [], [] => isTrue trivial
  | none :: sides, _ :: rest => decideInBox sides rest
  | some _ :: sides, _ :: rest =>
    have := decideInBox sides rest
    inferInstanceAs (Decidable (_ ∧ _))
  | [], _ :: _ | none :: _, [] | some _ :: _, [] => isFalse id

/-- In the order in which a certificate writes them. -/
def pointsOf : List (Option Nat) → List Point
  | [] => [[]]
  | side :: sides =>
    (List.range (side.getD 0)).flatMap fun (c : Nat) => (pointsOf sides).map (↑c :: ·)

theorem mem_pointsOf {sides : List (Option Nat)} (finite : none ∉ sides) {point : Point} :
    point ∈ pointsOf sides ↔ InBox sides point := by
  induction sides generalizing point with
  | nil => cases point <;> simp [pointsOf, InBox]
  | cons side sides ih =>
    match side, point with
    | none, _ => simp at finite
    | some side, [] => simp [pointsOf, InBox]
    | some side, c :: rest =>
      simp only [pointsOf, InBox, ← ih (by simpa using finite), List.mem_flatMap, List.mem_map]
      exact ⟨by grind, fun _ => ⟨c.toNat, by grind, rest, by grind⟩⟩

def stepsOf : Nat → List Point
  | 0 => [[]]
  | dimensions + 1 => [-1, 0, 1].flatMap fun e => (stepsOf dimensions).map (e :: ·)

theorem mem_stepsOf {dimensions : Nat} {step : Point} :
    step ∈ stepsOf dimensions ↔ step.length = dimensions ∧ ∀ e ∈ step, -1 ≤ e ∧ e ≤ 1 := by
  induction dimensions generalizing step with
  | zero => cases step <;> simp [stepsOf]
  | succ dimensions ih =>
    cases step with
    | nil => simp [stepsOf]
    | cons e rest =>
      have := ih (step := rest)
      simp [stepsOf]
      grind

def Rules.allLines (rules : Rules) : List (Line Point) :=
  let steps := (stepsOf rules.sides.length).filter (·.any (· != 0))
  (pointsOf rules.sides).flatMap fun start =>
    (steps.map (rules.line start)).filter (·.cells.all (InBox rules.sides ·))

theorem Rules.counts_iff {rules : Rules} (finite : none ∉ rules.sides) {p : Player}
    {l : Line Point} :
    rules.game.counts p l ↔ (rules.weak → p = .x) ∧ l ∈ rules.allLines := by
  simp only [game, allLines, IsDirection, List.mem_flatMap, List.mem_filter, List.mem_map,
    mem_pointsOf finite, mem_stepsOf, List.all_eq_true, List.any_eq_true, decide_eq_true_eq,
    bne_iff_ne, and_assoc]
  exact and_congr_right fun _ =>
    ⟨fun ⟨on, start, step, inside, size, small, moves, same⟩ =>
      ⟨start, inside, ⟨step, size, small, moves, same.symm⟩, on⟩,
    fun ⟨start, inside, ⟨step, size, small, moves, same⟩, on⟩ =>
      ⟨on, start, step, inside, size, small, moves, same.symm⟩⟩

def numbered (points : List Point) (l : Line Point) : Line Nat :=
  ⟨l.cells.map points.idxOf, (l.flanks.filter (· ∈ points)).map points.idxOf⟩

structure Board (rules : Rules) where
  points : List Point
  table : Table
  size_eq : table.size = points.length
  distinct : points.Nodup
  mem_points : ∀ point, point ∈ points ↔ InBox rules.sides point
  of_table : ∀ p, ∀ l ∈ table.lines p, ∃ real, rules.game.counts p real ∧ l = numbered points real
  to_table : ∀ p real, rules.game.counts p real → ∃ l ∈ table.lines p,
    l.isPartOf (numbered points real)

namespace Board

/-- Each line is found from both of its ends, and only one of the two is kept. -/
def make? (rules : Rules) : Option (Board rules) := do
  let points := pointsOf rules.sides
  let lines := addMinimal Line.isPartOf [] (rules.allLines.map (numbered points))
  let ⟨table, size, xLines, oLines⟩ ← Table.make? points.length lines
    (if rules.weak then [] else lines)
  have listed : ∀ p l, l ∈ table.lines p ↔ (rules.weak → p = .x) ∧ l ∈ lines := by
    intro p l
    cases p <;> simp [Table.lines, linesOf, xLines, oLines]
  if checked : none ∉ rules.sides ∧ points.Nodup then
    return ⟨points, table, size, checked.2, fun _ => mem_pointsOf checked.1,
      fun p l mem => by
        obtain ⟨scores, mem⟩ := (listed p l).mp mem
        obtain ⟨real, found, rfl⟩ :=
          List.mem_map.mp ((mem_of_mem_addMinimal mem).resolve_left (by simp))
        exact ⟨real, (Rules.counts_iff checked.1).mpr ⟨scores, found⟩, rfl⟩,
      fun p real counts => by
        obtain ⟨scores, mem⟩ := (Rules.counts_iff checked.1).mp counts
        obtain ⟨l, mem, part⟩ := exists_addMinimal (le := Line.isPartOf) (kept := [])
          (by simp [Line.isPartOf]) (by simp [Line.isPartOf]; grind)
          (.inr (List.mem_map_of_mem (f := numbered points) mem))
        exact ⟨l, (listed p l).mpr ⟨scores, mem⟩, part⟩⟩
  else none

variable {rules : Rules} (b : Board rules)

def point (c : Nat) : Point := b.points.getD c []

theorem point_idxOf {point : Point} (on : InBox rules.sides point) :
    b.points.idxOf point < b.table.size ∧ b.point (b.points.idxOf point) = point := by
  have within := List.idxOf_lt_length_of_mem ((b.mem_points point).mpr on)
  simp [b.size_eq, Board.point, within]

theorem idxOf_point {c : Nat} (on : c < b.table.size) :
    InBox rules.sides (b.point c) ∧ b.points.idxOf (b.point c) = c := by
  rw [b.size_eq] at on
  simp [point, on, ← b.mem_points, b.distinct.idxOf_getElem]

def toRenaming : Renaming b.table.game rules.game :=
  ⟨b.points.idxOf, b.point, fun _ => b.point_idxOf, fun _ => b.idxOf_point⟩

theorem renaming_keeps (p : Player) (own theirs : Stones Nat) :
    b.toRenaming.KeepsLines p own theirs := by
  refine fun later _ _ =>
    ⟨fun ⟨l, mem, cells, flanks⟩ => ?_, fun ⟨real, counts, cells, flanks⟩ => ?_⟩
  · obtain ⟨real, counts, rfl⟩ := b.of_table p l mem
    exact ⟨real, counts, fun c h => ⟨counts.2.1 c h, cells _ (List.mem_map_of_mem h)⟩,
      fun c h taken => flanks _ (List.mem_map_of_mem
        (List.mem_filter.mpr ⟨h, decide_eq_true ((b.mem_points c).mpr taken.1)⟩)) taken.2⟩
  · obtain ⟨l, mem, part⟩ := b.to_table p real counts
    simp only [Line.isPartOf, numbered, Bool.and_eq_true, isSubset_iff, List.mem_map,
      List.mem_filter,
      decide_eq_true_eq, b.mem_points] at part
    refine ⟨l, mem, fun c h => ?_, fun c h taken => ?_⟩
    · obtain ⟨point, inLine, rfl⟩ := part.1 c h
      exact (cells point inLine).2
    · obtain ⟨point, ⟨isFlank, on⟩, rfl⟩ := part.2 c h
      exact flanks point isFlank ⟨on, taken⟩

end Board
end Pencil.Mnk
