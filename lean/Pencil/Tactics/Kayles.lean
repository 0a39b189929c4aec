import Pencil.Tactics.Game

/-!
A position is determined by its moves, and by which of them overlap. That is Node Kayles (Schaefer,
"On the complexity of some two-person perfect-information games", 1978). Rotations, reflections and
squares that no move can fill then need no rules of their own.
-/
namespace Pencil.Tactics

/-- The test of equality matters only for a rectangle without squares. -/
def Run.overlaps (a b : @& Run) : Bool :=
  a.top ≤ b.bottom && b.top ≤ a.bottom && a.left ≤ b.right && b.left ≤ a.right || a == b

@[simp, grind =] theorem Run.overlaps_self (a : Run) : a.overlaps a = true := by simp [overlaps]

theorem Run.overlaps_comm (a b : Run) : a.overlaps b = b.overlaps a := by grind [overlaps]

def after (moves : List Run) (move : Run) : List Run := moves.filter (!move.overlaps ·)

@[simp, grind =] theorem mem_after {moves : List Run} {move run : Run} :
    run ∈ after moves move ↔ run ∈ moves ∧ move.overlaps run = false := by
  simp [after]

theorem length_after {moves : List Run} {move : Run} (mem : move ∈ moves) :
    (after moves move).length < moves.length :=
  List.length_filter_lt_length_iff_exists.mpr ⟨move, mem, by simp⟩

def Wins (misere : Bool) (moves : List Run) (heap : Nat) : Prop :=
  (∃ move, ∃ _ : move ∈ moves, ¬Wins misere (after moves move) heap) ∨
    (∃ smaller, ∃ _ : smaller < heap, ¬Wins misere moves smaller) ∨ (misere ∧ heap = 0 ∧ moves = [])
termination_by moves.length + heap
decreasing_by
  · exact Nat.add_lt_add_right (length_after ‹_›) _
  · omega

variable {misere : Bool} {moves others : List Run} {heap : Nat}

theorem wins_iff : Wins misere moves heap ↔ (∃ move ∈ moves, ¬Wins misere (after moves move) heap) ∨
    (∃ smaller < heap, ¬Wins misere moves smaller) ∨ (misere ∧ heap = 0 ∧ moves = []) := by
  rw [Wins]
  simp only [exists_prop]

theorem play_induction {P : List Run → Nat → Prop}
    (step : ∀ moves heap, (∀ move ∈ moves, P (after moves move) heap) →
      (∀ smaller < heap, P moves smaller) → P moves heap) (moves : List Run)
        (heap : Nat) : P moves heap :=
  step moves heap (fun move _ => play_induction step (after moves move) heap)
    fun smaller _ => play_induction step moves smaller
termination_by moves.length + heap
decreasing_by
  · exact Nat.add_lt_add_right (length_after ‹_›) _
  · omega

/-- Two positions are the same game if their moves can be matched so that overlaps agree. -/
theorem wins_congr (partner : Run → Run → Prop)
    (agree : ∀ a b a' b', partner a b → partner a' b' → a.overlaps a' = b.overlaps b')
    (left : ∀ a ∈ moves, ∃ b ∈ others, partner a b)
    (right : ∀ b ∈ others, ∃ a ∈ moves, partner a b) :
    Wins misere moves heap ↔ Wins misere others heap := by
  induction moves, heap using play_induction generalizing others with
  | step moves heap byMove byHeap =>
    have next : ∀ a ∈ moves, ∀ b, partner a b →
        (Wins misere (after moves a) heap ↔ Wins misere (after others b) heap) := by
      refine fun a mem b paired => byMove a mem (fun c h => ?_) fun d h => ?_
      · obtain ⟨d, mem, paired'⟩ := left c (mem_after.mp h).1
        exact ⟨d, mem_after.mpr ⟨mem, agree _ _ _ _ paired paired' ▸ (mem_after.mp h).2⟩, paired'⟩
      · obtain ⟨c, mem, paired'⟩ := right d (mem_after.mp h).1
        exact ⟨c, mem_after.mpr ⟨mem, (agree _ _ _ _ paired paired').trans (mem_after.mp h).2⟩,
          paired'⟩
    have smaller := fun smaller less => byHeap smaller less left right
    have ended : moves = [] ↔ others = [] := by
      clear byMove byHeap next smaller agree
      simp only [List.eq_nil_iff_forall_not_mem]
      grind
    rw [wins_iff, wins_iff (moves := others), ended]
    refine or_congr ⟨fun ⟨a, mem, lost⟩ => ?_, fun ⟨b, mem, lost⟩ => ?_⟩
      (or_congr_left (exists_congr fun h => and_congr_right fun less => not_congr (smaller h less)))
    · exact (left a mem).imp fun b h => ⟨h.1, mt (next a mem b h.2).mpr lost⟩
    · exact (right b mem).imp fun a h => ⟨h.1, mt (next a h.1 b h.2).mp lost⟩

theorem wins_of_same (same : ∀ run, run ∈ moves ↔ run ∈ others) :
    Wins misere moves heap ↔ Wins misere others heap :=
  wins_congr Eq (by rintro _ _ _ _ rfl rfl; rfl) (by simp [same]) (by simp [same])

theorem Rules.isMove_after {rules : Rules} {empty : List Square} {move run : Run}
    (legal : rules.IsMove empty move) :
    rules.IsMove (move.fill empty) run ↔ rules.IsMove empty run ∧ move.overlaps run = false := by
  have straight := legal.1
  simp only [IsMove, Run.fill, List.mem_filter, and_assoc]
  refine and_congr_right fun _ => and_congr_right fun _ => and_congr_right fun _ =>
    ⟨fun inside => ?_, ?_⟩
  · have := inside (max move.top run.top, max move.left run.left)
    refine ⟨fun square has => (inside square has).1, ?_⟩
    clear inside
    grind [Run.has, Run.overlaps]
  · exact fun ⟨inside, apart⟩ square has =>
      ⟨inside square has, by clear inside; grind [Run.has, Run.overlaps]⟩

theorem Rules.wins_iff_moves {rules : Rules} {empty : List Square}
    (listed : ∀ run, rules.IsMove empty run ↔ run ∈ moves) :
    rules.Wins empty heap ↔ Tactics.Wins rules.misere moves heap := by
  induction moves, heap using play_induction generalizing empty with
  | step moves heap byMove byHeap =>
    rw [Rules.Wins, wins_iff]
    simp only [exists_prop, listed, List.eq_nil_iff_forall_not_mem]
    refine or_congr
      (exists_congr fun move => and_congr_right fun mem => not_congr (byMove move mem ?_))
      (or_congr_left
        (exists_congr fun h => and_congr_right fun less => not_congr (byHeap h less listed)))
    intro run
    rw [isMove_after ((listed move).mpr mem), listed, mem_after]

def Rules.allMoves (rules : Rules) (empty : List Square) : List Run :=
  empty.flatMap fun (top, left) =>
    (empty.map fun (bottom, right) => ⟨top, left, bottom, right⟩).filter fun run =>
    (run.top = run.bottom ∧ run.left ≤ run.right ∨ run.left = run.right ∧ run.top ≤ run.bottom) ∧
      rules.shortest ≤ run.length ∧ run.length ≤ rules.longest ∧
      ∀ down < run.bottom + 1 - run.top, ∀ across < run.right + 1 - run.left,
        (run.top + down, run.left + across) ∈ empty

theorem Rules.mem_moves (rules : Rules) (empty : List Square) (run : Run) :
    rules.IsMove empty run ↔ run ∈ rules.allMoves empty := by
  simp only [allMoves, List.mem_flatMap, List.mem_filter, List.mem_map, decide_eq_true_eq]
  constructor
  · intro ⟨straight, long, short, inside⟩
    exact ⟨(run.top, run.left), inside _ (by grind [Run.has]),
      ⟨(run.bottom, run.right), inside _ (by grind [Run.has]), rfl⟩, straight, long, short,
      fun _ _ _ _ => inside _ (by grind [Run.has])⟩
  · intro ⟨_, _, _, straight, long, short, inside⟩
    refine ⟨straight, long, short, fun (row, column) has => ?_⟩
    simp only [Run.has, Bool.and_eq_true, decide_eq_true_eq] at has
    simpa only [Nat.add_sub_cancel' has.1.1.1, Nat.add_sub_cancel' has.1.2] using
      inside (row - run.top) (by omega) (column - run.left) (by omega)

end Pencil.Tactics
