import Pencil.Mnk.Check.Stretches

/-!
When a statement that wins or holds covers another, either as it stands or after a move of the
loser's. The zones are compared once, and the result then serves for every move.
-/
namespace Pencil.Mnk
open Game

/-- A bound on the loser's stones in a zone of `known`: `wanted` allows `inner` of them up to that
level, and does not limit those above it. -/
def mostStones (t : Table) (known wanted : Marks) (zone inner : Nat) : Nat :=
  inner + t.cells.countP fun c =>
    known.level c ≤ zone && inner < wanted.level c && wanted.level c ≤ 5

/-- If `wanted` keeps to the limit of this zone of `known`, returns the least level in `wanted` at
which the loser may also move into the zone. -/
def leastLevel (cells : List Stretch) (zone : Nat) : Option Nat :=
  let bounds := (List.range (zone + 1)).map fun inner =>
    (inner, countCells
      (fun known wanted => known ≤ zone && inner < wanted && wanted ≤ 5) inner cells)
  if bounds.any (·.2 < zone) then some 0 else (bounds.find? (·.2 ≤ zone)).map (·.1 + 1)

structure Comparison where
  /-- The result of `leastLevel` for each zone. -/
  (least0 least1 least2 least3 : Nat)
  /-- Under the exact rule, the loser's stones that `known` has and `wanted` lacks. -/
  missing : List Nat

def compare (t : Table) (known wanted : Marks) : Option Comparison := do
  let cells := stretchesOf t known wanted
  let isAmiss (known wanted : Nat) : Bool := if 5 < known then wanted ≤ 5 else !t.isFreestyle &&
    5 < wanted
  guard (countCells isAmiss 0 cells = 0)
  let least := leastLevel cells
  return ⟨← least 0, ← least 1, ← least 2, ← least 3,
    if t.isFreestyle then [] else t.cells.filter fun c => known.level c == 5 && wanted.level c != 5⟩

@[inline] def Comparison.allows (r : Comparison) (known wanted : Marks) (move : Nat) : Bool :=
  let (zone, level) := (known.level move, wanted.level move)
  (0 < zone || r.least0 ≤ level) && (1 < zone || r.least1 ≤ level) &&
    (2 < zone || r.least2 ≤ level) && (3 < zone || r.least3 ≤ level) && r.missing.all (· == move)

def covers (t : Table) (known wanted : Marks) : Bool :=
  (compare t known wanted).any (·.missing.isEmpty)

variable {t : Table} {known wanted : Marks} {own theirs : Stones Nat} {mustWin first : Bool}
  {winner : Player}

theorem length_le_of_subset {A : Type} [BEq A] [LawfulBEq A] {inner outer : List A}
    (distinct : inner.Nodup)
    (inside : ∀ c ∈ inner, c ∈ outer) : inner.length ≤ outer.length := by
  induction inner generalizing outer with
  | nil => simp
  | cons c rest ih =>
    have mem := inside c (by simp)
    have := ih (outer := outer.erase c) (by grind) fun d h =>
      (List.mem_erase_of_ne (by grind)).mpr (inside d (by simp [h]))
    have := List.length_erase_of_mem mem
    have := List.length_pos_of_mem mem
    simp only [List.length_cons]
    omega

theorem Fits.le_mostStones (fits : Fits t wanted own theirs) {zone inner : Nat} (small : inner < 4)
    {extra : List Nat} (distinct : extra.Nodup)
    (placed : ∀ c ∈ extra, known.level c ≤ zone ∧
      (theirs c ∨ c < t.size ∧ inner < wanted.level c ∧ wanted.level c ≤ 5)) :
    extra.length ≤ mostStones t known wanted zone inner := by
  have := fits.of_theirs
  have low := fits.limit inner small _ (distinct.filter (wanted.level · ≤ inner)) (by grind)
  have high := length_le_of_subset (distinct.filter fun c => ¬decide (wanted.level c ≤ inner))
    (outer := t.cells.filter fun c =>
      known.level c ≤ zone && inner < wanted.level c && wanted.level c ≤ 5) (by grind)
  have split := List.length_eq_countP_add_countP (l := extra) (wanted.level · ≤ inner)
  simp only [mostStones, List.countP_eq_length_filter] at *
  omega

theorem leastLevel_sound {zone least : Nat}
    (found : leastLevel (stretchesOf t known wanted) zone = some least) :
    ∃ inner ≤ zone, mostStones t known wanted zone inner ≤ zone ∧
      (mostStones t known wanted zone inner < zone ∨ least = inner + 1) := by
  simp only [leastLevel, countCells_eq] at found
  unfold mostStones
  split at found
  next spare =>
    simp only [List.any_map, List.any_eq_true] at spare
    obtain ⟨inner, _, _⟩ := spare
    exact ⟨inner, by grind⟩
  next =>
    obtain ⟨bound, first, rfl⟩ := Option.map_eq_some_iff.mp found
    obtain ⟨inner, _, rfl⟩ := List.mem_map.mp (List.mem_of_find?_eq_some first)
    exact ⟨inner, by grind, by simpa using List.find?_some first, .inr rfl⟩

/-- The loser keeps to the zone's limit after `move`, if there is one. -/
theorem Fits.limit_after (fits : Fits t wanted own theirs) {zone least : Nat} (small : zone < 4)
    (found : leastLevel (stretchesOf t known wanted) zone = some least) {move : Option Nat}
    (allowed : ∀ c ∈ move, c ∈ wanted.emptyCells t ∧
    (zone < known.level c ∨ least ≤ wanted.level c))
    {extra : List Nat} (distinct : extra.Nodup)
    (placed : ∀ c ∈ extra, (c ∈ move ∨ theirs c) ∧ known.level c ≤ zone) : extra.length ≤ zone := by
  obtain ⟨inner, _, bound, spare | rfl⟩ := leastLevel_sound found
  · have := fits.le_mostStones (known := known) (zone := zone) (inner := inner) (by omega)
      (distinct.erase (move.getD 0)) fun c mem => by
        have := distinct.mem_erase_iff.mp mem
        cases move <;> grind
    have := List.le_length_erase (a := move.getD 0) (l := extra)
    omega
  · exact Nat.le_trans (fits.le_mostStones (by omega) distinct (by grind [Marks.emptyCells])) bound

theorem compare_eq_some {r : Comparison} (compared : compare t known wanted = some r) :
    (∀ c < t.size, (5 < known.level c → 5 < wanted.level c) ∧
      (5 < wanted.level c → t.isFreestyle ∨ 5 < known.level c)) ∧
    leastLevel (stretchesOf t known wanted) 0 = some r.least0 ∧
      leastLevel (stretchesOf t known wanted) 1 = some r.least1 ∧
    leastLevel (stretchesOf t known wanted) 2 = some r.least2 ∧
      leastLevel (stretchesOf t known wanted) 3 = some r.least3 ∧
    ∀ c < t.size, known.level c = 5 → t.isFreestyle ∨ wanted.level c = 5 ∨ c ∈ r.missing := by
  simp only [compare, guard, bind, pure, Option.bind_eq_some_iff, Option.some.injEq] at compared
  obtain ⟨_, stones, _, zone0, _, zone1, _, zone2, _, zone3, rfl⟩ := compared
  refine ⟨?_, zone0, zone1, zone2, zone3, by grind⟩
  split at stones
  next all =>
    intro c on
    rw [countCells_eq, Nat.zero_add] at all
    have := List.countP_eq_zero.mp all c (by simpa)
    grind
  next => contradiction

theorem compare_sound {r : Comparison} (compared : compare t known wanted = some r)
    (proved : Proves t mustWin winner known first) (fits : Fits t wanted own theirs)
    {move : Option Nat} (missing : ∀ c ∈ r.missing, c ∈ move)
    (allowed : ∀ c ∈ move, c ∈ wanted.emptyCells t ∧ r.allows known wanted c) :
    t.game.Reaches mustWin winner own (fun c => c ∈ move ∨ theirs c) first := by
  obtain ⟨stones, zone0, zone1, zone2, zone3, listed⟩ := compare_eq_some compared
  have limit : ∀ zone < 4, ∀ extra : List Nat, extra.Nodup →
      (∀ c ∈ extra, (c ∈ move ∨ theirs c) ∧ known.level c ≤ zone) → extra.length ≤ zone := by
    simp only [Comparison.allows, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at allowed
    intro zone small extra
    match zone with
    | 0 => exact fits.limit_after small zone0 (by grind)
    | 1 => exact fits.limit_after small zone1 (by grind)
    | 2 => exact fits.limit_after small zone2 (by grind)
    | 3 => exact fits.limit_after small zone3 (by grind)
  replace allowed : ∀ c ∈ move, c < t.size ∧ wanted.level c ≤ 4 := by grind [Marks.emptyCells]
  clear zone0 zone1 zone2 zone3
  obtain ⟨own_iff, theirs_of, of_theirs, -⟩ := fits
  by_cases free : t.isFreestyle
  · refine (proved (fun c => c < t.size ∧ 5 < known.level c)
      (fun c => (c ∈ move ∨ theirs c) ∨ c < t.size ∧ known.level c = 5)
      ⟨fun _ => .rfl, by grind, by grind, fun zone small extra distinct _ =>
        limit zone small extra distinct (by grind)⟩).mono (Table.freestyle free) (by grind)
      fun _ => .inl
  · refine proved _ _ ⟨by grind, fun c _ _ => ?_, by grind, limit⟩
    have := missing c
    grind

theorem covers_sound (covered : covers t known wanted)
    (proved : Proves t mustWin winner known first) : Proves t mustWin winner wanted first := by
  intro own theirs fits
  obtain ⟨r, compared, none⟩ := (Option.any_eq_true _ _).mp covered
  simpa using compare_sound compared proved fits (move := .none) (by simp_all) (by simp)

theorem allows_sound {r : Comparison} (compared : compare t known wanted = some r)
    (proved : Proves t mustWin winner known first) (fits : Fits t wanted own theirs) {move : Nat}
    (empty : move ∈ wanted.emptyCells t) (allowed : r.allows known wanted move) :
    t.game.Reaches mustWin winner own (theirs.add move) first := by
  have reached := compare_sound compared proved fits (move := some move)
    (by grind [Comparison.allows]) (by simp [empty, allowed])
  have same : (fun c => c ∈ some move ∨ theirs c) = theirs.add move := by
    funext c
    grind [Stones.add]
  exact same ▸ reached

end Pencil.Mnk
