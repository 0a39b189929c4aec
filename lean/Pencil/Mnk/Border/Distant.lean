import Pencil.Mnk.Border.Plane
import Pencil.Mnk.Theory.Pairing

/-!
One proof answers every distant reply on the plane. X plays a second stone near its first. If O's
first two stones share a line, X blocks that line with a few pairs. No line then holds more than
one of O's stones or of the paired cells, so the limits for each line count them as one stone.
-/
namespace Pencil.Mnk
open Game

def columnOf (a : Point) : Int := a.getD 1 0

namespace Frame
variable {t : Table} {b : Border t} {g : Game Point} (f : Frame b g)

def restrict {fewer : Game Point} (part : fewer.Restricts g) : Frame b fewer :=
  { f with
    free := fun p l counts => f.free p l (part.lines p l counts)
    onBoard := part.onBoard ▸ f.onBoard
    xLines := fun l mem => (f.xLines l mem).imp id (·.imp fun real h => ⟨part.xLines real h.1, h.2⟩)
    oLines := fun real counts => f.oLines real (part.lines _ real counts) }

/-- X has its stones, and O may have one in each line, on the loose cells or beyond the inner
board. -/
def sparseMarks (stones : List Point) (loose : Point → Bool) : Marks :=
  f.marks (fun a => if a ∈ stones then 6 else if loose a then 1 else 0) 1

theorem sparseMarks_restrict {fewer : Game Point} (part : fewer.Restricts g) (stones : List Point)
    (loose : Point → Bool) :
    (f.restrict part).sparseMarks stones loose = f.sparseMarks stones loose :=
  rfl

theorem wins_sparse {stones : List Point} {loose : Point → Bool} {known : Marks}
    {theirs : Stones Point}
    (covered : covers t known (f.sparseMarks stones loose)) (proved : b.Proves known true)
    (inner : ∀ a ∈ stones, b.isInner (f.cellOf a))
    (placed : ∀ a, theirs a → a ∉ stones ∧ (b.isInner (f.cellOf a) → loose a))
    (apart : ∀ l, g.counts .o l → ∀ a ∈ l.cells, ∀ c ∈ l.cells, theirs a → theirs c → a = c) :
    g.Reaches true .x (· ∈ stones) theirs true := by
  have level : ∀ a, (f.sparseMarks stones loose).level (f.cellOf a) =
      if a ∈ stones then 6 else if b.isInner (f.cellOf a) → loose a then 1 else 0 := by
    intro a
    have := inner a
    rw [sparseMarks, level_marks]
    by_cases a ∈ stones <;> by_cases b.isInner (f.cellOf a) <;> by_cases loose a <;> simp_all
  refine covers_sound (f := f) covered proved ⟨f.marks_uniform _ (by decide), ?_, ?_, ?_, ?_⟩
  all_goals simp only [level]; clear level covered
  iterate 3 grind
  rintro zone - (_ | ⟨a, _ | ⟨c, rest⟩⟩) distinct line extra
  · simp
  · have := extra a (by simp)
    grind
  · obtain ⟨l, counts, cells⟩ := line.resolve_left (by simp)
    have := apart l counts a (cells a (by simp)) c (cells c (by simp)) (extra a (by simp)).1
      (extra c (by simp)).1
    simp [this] at distinct

end Frame

theorem IsStep.parallel {down right down' right' apart apart' : Int} (step : IsStep down right)
    (step' : IsStep down' right') (moves : apart ≠ 0) (rows : apart' * down' = apart * down)
    (columns : apart' * right' = apart * right) :
    down' = down ∧ right' = right ∧ apart' = apart ∨ down' = -down ∧ right' = -right ∧
      apart' = -apart := by
  obtain ⟨downs, rights, _⟩ := step
  obtain ⟨downs', rights', _⟩ := step'
  have : apart' = apart ∨ apart' = -apart := by grind
  obtain rfl | rfl := this
  · exact .inl ⟨Int.eq_of_mul_eq_mul_left moves rows, Int.eq_of_mul_eq_mul_left moves columns, rfl⟩
  · exact .inr
      ⟨Int.eq_of_mul_eq_mul_left moves (by grind), Int.eq_of_mul_eq_mul_left moves (by grind), rfl⟩

/-- If a line of five holds two cells of a row, column or diagonal, it is five of those cells. -/
theorem IsRun.window {cells : List Point} {row column down right s t : Int} (run : IsRun 5 cells)
    (step : IsStep down right) (other : s ≠ t) (mem : along row column down right s ∈ cells)
    (mem' : along row column down right t ∈ cells) :
    ∃ low, low ≤ s ∧ s < low + 5 ∧ low ≤ t ∧ t < low + 5 ∧
      ∀ u, low ≤ u → u < low + 5 → along row column down right u ∈ cells := by
  obtain ⟨top, left, down', right', step', rfl⟩ := run
  simp only [List.mem_map, List.mem_range, along, List.cons.injEq, and_true] at *
  obtain ⟨i, _, rows, columns⟩ := mem
  obtain ⟨j, _, rows', columns'⟩ := mem'
  have parallel := step.parallel step' (apart := t - s) (apart' := j - i) (by omega)
    (by simp only [Int.sub_mul]; omega) (by simp only [Int.sub_mul]; omega)
  clear rows' columns' step step'
  obtain ⟨rfl, rfl, _⟩ | ⟨rfl, rfl, _⟩ := parallel
  · refine ⟨s - i, by
      omega, by omega, by omega, by omega, fun u _ _ => ⟨(u - s + i).toNat, by omega, ?_⟩⟩
    rw [Int.toNat_of_nonneg (by omega)]
    grind
  · refine ⟨s + i - 4, by
      omega, by omega, by omega, by omega, fun u _ _ => ⟨(s + i - u).toNat, by omega, ?_⟩⟩
    rw [Int.toNat_of_nonneg (by omega)]
    grind

/-- The pairs along a line on which O has stones at 0 and at the given place. -/
def blockingPairs : Nat → List (Int × Int)
  | 1 => [(-2, -1), (2, 3)]
  | 2 => [(-2, -1), (1, 3), (4, 5)]
  | 3 => [(-2, -1), (1, 2), (4, 5)]
  | _ => [(-2, -1), (1, 2), (5, 6)]

def blockedCells (second : Nat) : List Int := 0 :: ↑second :: pairedCells (blockingPairs second)

/-- Any five in a row that hold two of the cells also hold a pair. They start from -6 to 6. -/
theorem blockingPairs_block : ∀ second ∈ [1, 2, 3, 4], (blockedCells second).Nodup ∧
    ∀ s ∈ blockedCells second, -2 ≤ s ∧ s ≤ 6 ∧ ∀ t ∈ blockedCells second, ∀ start ∈ List.range 13,
      let inside (u : Int) : Bool := (start : Int) - 6 ≤ u && u < (start : Int) - 1
      s != t && inside s && inside t → (blockingPairs second).any fun pair => inside pair.1 &&
        inside pair.2 := by
  decide +kernel

/-- X wins whenever O's stones are on far cells, with at most one in each line that counts. -/
def WinsSparse (own far : Stones Point) : Prop :=
  ∀ fewer : Game Point, fewer.Restricts plane.game → ∀ theirs :
    Stones Point, (∀ a, theirs a → far a) →
    (∀ l, fewer.counts .o l → ∀ a ∈ l.cells, ∀ c ∈ l.cells, theirs a → theirs c → a = c) →
    fewer.Reaches true .x own theirs true

theorem WinsSparse.in_line {own far : Stones Point} (won : WinsSparse own far)
    {row column down right : Int} {second : Nat} (step : IsStep down right)
    (close : second ∈ [1, 2, 3, 4])
    (room : ∀ a, columnOf a ≤ column + 6 → far a ∧ ¬own a) :
    plane.game.Reaches true .x own
      (fun a => a = along row column down right second ∨ a = along row column down right 0)
        true := by
  obtain ⟨distinct, blocks⟩ := blockingPairs_block second close
  have spare :
      ∀ u ∈ blockedCells second, columnOf (along row column down right u) ≤ column + 6 := by
    intro u mem
    obtain ⟨_, _, -⟩ := blocks u mem
    obtain ⟨-, rfl | rfl | rfl, -⟩ := step <;> simp [columnOf, along] <;> omega
  have window := fun cells s t run => IsRun.window (cells := cells) (row := row) (column := column)
    (s := s) (t := t) run step
  have inj := fun s t => along_inj (row := row) (column := column) (s := s) (t := t) step
  have on : ∀ u, plane.game.onBoard (along row column down right u) := fun _ => trivial
  generalize along row column down right = cell at *
  have cells : pairedCells ((blockingPairs second).map (Prod.map cell cell)) =
      (pairedCells (blockingPairs second)).map cell := by
    simp [pairedCells, List.flatMap_map, List.map_flatMap]
  have listed : ∀ a, a ∈ (pairedCells (blockingPairs second)).map cell ∨ a = cell second ∨
    a = cell 0 →
      ∃ u ∈ blockedCells second, cell u = a := by
    simp only [blockedCells, List.mem_cons, exists_eq_or_imp, List.mem_map]
    rintro a (h | h | h) <;> simp [h]
  simp only [blockedCells, List.nodup_cons, List.mem_cons, not_or] at distinct
  refine Wins.pairs plane_free
    (pairs := (blockingPairs second).map (Prod.map cell cell)) ?_ ?_ ?_ <;>
    rw [cells]
  · exact distinct.2.2.map _ fun s t other same => other (inj s t same)
  · refine List.forall_mem_map.mpr fun u mem =>
      ⟨on u, (room _ (spare u (by simp [blockedCells, mem]))).2, ?_⟩
    rintro (same | same)
    · exact distinct.2.1 (inj _ _ same ▸ mem)
    · exact distinct.1.2 (inj _ _ same ▸ mem)
  refine fun fewer part blocked => won fewer part _ (fun a taken => ?_)
    fun l counts a mem c mem' taken taken' => ?_
  · obtain ⟨u, mem, rfl⟩ := listed a taken
    exact (room _ (spare u mem)).1
  obtain ⟨s, used, rfl⟩ := listed a taken
  obtain ⟨t, used', rfl⟩ := listed c taken'
  refine congrArg cell (Classical.byContradiction fun other => ?_)
  obtain ⟨low, _, _, _, _, inside⟩ :=
    window _ s t (plane_counts.mp (part.lines _ l counts)).2 other mem mem'
  obtain ⟨_, _, paired⟩ := blocks s used
  obtain ⟨pair, listed, within⟩ := List.any_eq_true.mp
    (paired t used' (low + 6).toNat (List.mem_range.mpr (by omega)) (by simp [other]; omega))
  simp only [Bool.and_eq_true, decide_eq_true_eq] at within
  exact blocked l counts _ (List.mem_map_of_mem listed)
    ⟨inside pair.1 (by omega) (by omega), inside pair.2 (by omega) (by omega)⟩

theorem plane_reach {l : Line Point} {row column : Int} {a : Point}
    (counts : plane.game.counts .o l)
    (mem : [row, column] ∈ l.cells) (mem' : a ∈ l.cells) (other : a ≠ [row, column]) :
    ∃ down right, IsStep down right ∧ ∃ steps ∈ [1, 2, 3, 4], a = along row column down right
      (steps : Nat) := by
  obtain ⟨_, _, down, right, step, same, steps, few, rfl⟩ :=
    (plane_counts.mp counts).2.reach mem mem'
  obtain ⟨rfl, rfl⟩ : row = _ ∧ column = _ := by simpa using same
  have : steps ≠ 0 := by rintro rfl; simp [along] at other
  exact ⟨down, right, step, steps, by simp; omega, rfl⟩

namespace Frame
variable {t : Table} {b : Border t} (f : Frame b plane.game)

/-- The origin lies `distance` columns from the left border, and X's second stone is on `second`. -/
def checkDistant (second : Point) (distance : Nat) (cited : List Marks) : Bool :=
  let stones := [second, [0, 0]]
  let isFar (a : Point) : Bool := columnOf a < 7 - distance
  let isCovered (loose : Point → Bool) :=
    let wanted := f.sparseMarks stones loose
    cited.any (covers t · wanted)
  second != [0, 0] && stones.all (fun a => b.isInner (f.cellOf a) && !isFar a) && isCovered isFar &&
    t.cells.all fun c => !b.isInner c ||
      let near := f.place c
      0 < columnOf near + distance && (isFar near || near ∈ stones || isCovered (· == near))

theorem checkDistant_sound {second : Point} {distance : Nat} {cited : List Marks}
    (checked : f.checkDistant second distance cited)
    (proved : ∀ known ∈ cited, b.Proves known true) :
    RefutesDistant distance := by
  simp only [checkDistant, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.any_eq_true,
    decide_eq_true_eq, Bool.not_eq_true', decide_eq_false_iff_not, bne_iff_ne] at checked
  obtain ⟨⟨⟨moved, stones⟩, known, mem, covered⟩, cells⟩ := checked
  replace cells := fun a (inner : b.isInner (f.cellOf a)) => f.place_cellOf a inner ▸
    (cells _ (by simpa using f.cellOf_lt a)).resolve_left (by simp [inner])
  have inner := fun a h => (stones a h).1
  have sparse : WinsSparse (· ∈ [second, [0, 0]])
      fun a => b.isInner (f.cellOf a) → columnOf a < 7 - distance :=
    fun fewer part theirs far apart => (f.restrict part).wins_sparse
      (by rw [sparseMarks_restrict]; exact covered) (proved known mem) inner
      (fun a taken => ⟨fun h => (stones a h).2 (far a taken (inner a h)),
        fun h => decide_eq_true (far a taken h)⟩) apart
  intro row column distant
  have first : columnOf [row, column] = column := rfl
  have outside : ¬b.isInner (f.cellOf [row, column]) := fun inner => by
    have := (cells _ inner).1; omega
  have answer (a : Point) (free : a ∉ [second, [0, 0]]) : plane.game.Reaches true .x
      (· ∈ [second, [0, 0]]) (fun c => c = a ∨ c = [row, column]) true := by
    have apart (none : ¬∃ down right, IsStep down right ∧
        ∃ steps ∈ [1, 2, 3, 4], a = along row column down right (steps : Nat)) :
        ∀ l, plane.game.counts .o l → ∀ c ∈ l.cells, ∀ d ∈ l.cells,
          c = a ∨ c = [row, column] → d = a ∨ d = [row, column] → c = d := by
      have same l counts mem mem' : a = [row, column] :=
        Classical.byContradiction fun other => none (plane_reach (l := l) counts mem mem' other)
      rintro l counts c mem d mem' (rfl | rfl) (rfl | rfl)
      · rfl
      · exact same l counts mem' mem
      · exact (same l counts mem mem').symm
      · rfl
    by_cases far : b.isInner (f.cellOf a) → columnOf a < 7 - distance
    · by_cases shared : ∃ down right, IsStep down right ∧
          ∃ steps ∈ [1, 2, 3, 4], a = along row column down right (steps : Nat)
      · obtain ⟨down, right, step, steps, close, rfl⟩ := shared
        simpa [along] using sparse.in_line (row := row) (column := column) step close fun c left =>
          ⟨fun _ => by omega, fun h => (stones c h).2 (by omega)⟩
      · refine sparse _ ⟨rfl, fun _ => id, fun _ _ => id⟩ _ ?_ (apart shared)
        rintro c (rfl | rfl)
        · exact far
        · exact fun h => (outside h).elim
    · obtain ⟨inside, near⟩ := Classical.not_imp.mp far
      obtain ⟨known, mem, covered⟩ := (cells a inside).2.resolve_left (not_or.mpr ⟨near, free⟩)
      refine f.wins_sparse covered (proved known mem) inner ?_ (apart ?_)
      · rintro c (rfl | rfl)
        · exact ⟨free, by simp⟩
        · exact ⟨mt (inner _) outside, fun h => (outside h).elim⟩
      · rintro ⟨down, right, step, steps, close, rfl⟩
        obtain ⟨-, rfl | rfl | rfl, -⟩ := step <;> simp [columnOf, along] at near close <;> omega
  have next (a : Point) (free : a ∉ [second, [0, 0]]) : plane.game.Reaches true .x
      (Stones.add (· = [0, 0]) second) (Stones.add (· = [row, column]) a) true :=
    (answer a free).mono plane_free (by simp [Stones.add]) fun _ => id
  have one := next _ (mt (inner _) outside)
  exact .move ⟨f.onBoard _ (inner second (by simp)), moved, fun same =>
    outside (same ▸ inner second (by simp))⟩
    (.replies (one.mono plane_free (fun _ => id) (fun _ => .inr)).no_line one fun a empty =>
      next a (by simpa [Stones.add] using empty.2.1))

end Frame
end Pencil.Mnk
