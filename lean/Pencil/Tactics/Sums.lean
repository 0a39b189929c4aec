import Pencil.Tactics.Kayles

/-!
Sums of parts that share no square. In normal play, a part may be replaced by a heap of its nimber
(Sprague, 1935; Grundy, 1939). In misère play, two parts of one move each cancel.
-/
namespace Pencil.Tactics

theorem lt_xor_cases {a b c : Nat} (less : c < a ^^^ b) : c ^^^ b < a ∨ c ^^^ a < b := by
  induction c using Nat.strongRecOn generalizing a b with
  | ind c ih =>
    have half (x y : Nat) : (x ^^^ y) / 2 = x / 2 ^^^ y / 2 ∧ (x ^^^ y) % 2 = (x + y) % 2 :=
      ⟨Nat.xor_div_two, by have := Nat.xor_mod_two_eq_one (a := x) (b := y); omega⟩
    have := half a b
    have := half c a
    have := half c b
    by_cases zero : c = 0
    · have : a ≠ b := by rintro rfl; simp at less
      simp only [zero, Nat.zero_xor]
      omega
    by_cases high : c / 2 < a / 2 ^^^ b / 2
    · have := ih (c / 2) (by omega) high
      omega
    · have same : c / 2 = a / 2 ^^^ b / 2 := by omega
      have : c / 2 ^^^ b / 2 = a / 2 := by simp [same, Nat.xor_assoc]
      have : c / 2 ^^^ a / 2 = b / 2 := by rw [same, Nat.xor_comm, ← Nat.xor_assoc]; simp
      have : c % 2 = 0 ∧ (a + b) % 2 = 1 := by omega
      by_cases a % 2 = 1
      · exact .inl (by omega)
      · exact .inr (by omega)

theorem xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

variable {misere : Bool} {moves part rest : List Run} {heap nimber : Nat}

theorem Wins.move {move : Run} (mem : move ∈ moves) (lost : ¬Wins misere (after moves move) heap) :
    Wins misere moves heap :=
  wins_iff.mpr (.inl ⟨move, mem, lost⟩)

/-- A position is lost with at most one heap. -/
theorem wins_iff_ne (lost : ¬Wins misere moves nimber) : Wins misere moves heap ↔
    heap ≠ nimber := by
  refine ⟨by rintro won rfl; exact lost won, fun other => Classical.byContradiction fun lost' => ?_⟩
  obtain less | less := Nat.lt_or_gt_of_ne other
  · exact lost (wins_iff.mpr (.inr (.inl ⟨_, less, lost'⟩)))
  · exact lost' (wins_iff.mpr (.inr (.inl ⟨_, less, lost⟩)))

theorem exists_nimber (moves : List Run) : ∃ nimber ≤ moves.length, ¬Wins false moves nimber := by
  induction moves, (0 : Nat) using play_induction with
  | step moves _ byMove _ =>
    by_cases won : Wins false moves moves.length
    · obtain ⟨move, mem, lost⟩ | ⟨smaller, less, lost⟩ | ⟨⟨⟩, -⟩ := wins_iff.mp won
      · obtain ⟨nimber, _, lost'⟩ := byMove move mem
        have := length_after mem
        exact (lost ((wins_iff_ne lost').mpr (by omega))).elim
      · exact ⟨smaller, by omega, lost⟩
    · exact ⟨_, Nat.le_refl _, won⟩

theorem exists_smaller (lost : ¬Wins false moves nimber) (less : heap < nimber) :
    ∃ move ∈ moves, ¬Wins false (after moves move) heap := by
  obtain found | ⟨_, _, lost'⟩ | ⟨⟨⟩, -⟩ :=
    wins_iff.mp ((wins_iff_ne lost (heap := heap)).mpr (by omega))
  · exact found
  · exact (lost' ((wins_iff_ne lost).mpr (by omega))).elim

def Apart (part rest : List Run) : Prop := ∀ a ∈ part, ∀ b ∈ rest, a.overlaps b = false

theorem Apart.after_left (apart : Apart part rest) {move : Run} (mem : move ∈ part) :
    after (part ++ rest) move = after part move ++ rest ∧ Apart (after part move) rest :=
  ⟨by simpa [after] using apart move mem, fun a h => apart a (mem_after.mp h).1⟩

theorem Apart.after_right (apart : Apart part rest) {move : Run} (mem : move ∈ rest) :
    after (part ++ rest) move = part ++ after rest move ∧ Apart part (after rest move) :=
  ⟨by simpa [after, move.overlaps_comm] using fun a h => apart a h move mem,
    fun a h b h' => apart a h b (mem_after.mp h').1⟩

/-- The Sprague-Grundy theorem: nimbers add by exclusive or. -/
theorem nimber_append {part rest : List Run} {a b : Nat} (apart : Apart part rest)
    (left : ¬Wins false part a) (right : ¬Wins false rest b) :
    ¬Wins false (part ++ rest) (a ^^^ b) := by
  have byLeft move (mem : move ∈ part) a' (lost : ¬Wins false (after part move) a') :
      ¬Wins false (after (part ++ rest) move) (a' ^^^ b) :=
    (apart.after_left mem).1 ▸ nimber_append (apart.after_left mem).2 lost right
  have byRight move (mem : move ∈ rest) b' (lost : ¬Wins false (after rest move) b') :
      ¬Wins false (after (part ++ rest) move) (a ^^^ b') :=
    (apart.after_right mem).1 ▸ nimber_append (apart.after_right mem).2 left lost
  intro won
  obtain ⟨move, mem, lost⟩ | ⟨smaller, less, lost⟩ | ⟨⟨⟩, -⟩ := wins_iff.mp won
  · obtain mem | mem := List.mem_append.mp mem
    · obtain ⟨a', -, lost'⟩ := exists_nimber (after part move)
      refine lost ((wins_iff_ne (byLeft move mem a' lost')).mpr fun same => left (.move mem ?_))
      rwa [← xor_cancel a b, same, xor_cancel]
    · obtain ⟨b', -, lost'⟩ := exists_nimber (after rest move)
      refine lost ((wins_iff_ne (byRight move mem b' lost')).mpr fun same => right (.move mem ?_))
      rwa [← xor_cancel b a, Nat.xor_comm b, same, Nat.xor_comm a, xor_cancel]
  · obtain less | less := lt_xor_cases less
    · obtain ⟨move, mem, lost'⟩ := exists_smaller left less
      exact lost
        (.move (List.mem_append_left _ mem) (xor_cancel smaller b ▸ byLeft move mem _ lost'))
    · obtain ⟨move, mem, lost'⟩ := exists_smaller right less
      have next := byRight move mem _ lost'
      rw [Nat.xor_comm, xor_cancel] at next
      exact lost (.move (List.mem_append_right _ mem) next)
termination_by part.length + rest.length
decreasing_by
  · exact Nat.add_lt_add_right (length_after mem) _
  · exact Nat.add_lt_add_left (length_after mem) _

theorem wins_append (apart : Apart part rest) (lost : ¬Wins false part nimber) :
    Wins false (part ++ rest) heap ↔ Wins false rest (heap ^^^ nimber) := by
  obtain ⟨other, -, lost'⟩ := exists_nimber rest
  rw [wins_iff_ne (nimber_append apart lost lost'), wins_iff_ne lost']
  refine not_congr ⟨?_, ?_⟩ <;> rintro rfl
  · rw [Nat.xor_comm nimber, xor_cancel]
  · rw [Nat.xor_comm, xor_cancel]

/-- The winner answers one of the two moves with the other, or takes one when no other is left. -/
theorem wins_spare_pair {a b : Run} {rest : List Run} (first : Apart [a] (b :: rest))
    (second : Apart [b] rest) : Wins true (a :: b :: rest) 0 ↔ Wins true rest 0 := by
  have options (moves) :
      Wins true moves 0 ↔ (∃ move ∈ moves, ¬Wins true (after moves move) 0) ∨ moves = [] := by
    rw [wins_iff]
    simp
  have ⟨pair, withA⟩ : a.overlaps b = false ∧ ∀ c ∈ rest, a.overlaps c = false := by
    simpa [Apart] using first
  have withB : ∀ c ∈ rest, b.overlaps c = false := by simpa [Apart] using second
  have keepsA : rest.filter (!a.overlaps ·) = rest := by simpa using withA
  have keepsB : rest.filter (!b.overlaps ·) = rest := by simpa using withB
  have next move (mem : move ∈ rest) :
      Wins true (after (a :: b :: rest) move) 0 ↔ Wins true (after rest move) 0 := by
    have : after (a :: b :: rest) move = a :: b :: after rest move := by
      simp [after, move.overlaps_comm a, move.overlaps_comm b, withA move mem, withB move mem]
    rw [this]
    exact wins_spare_pair (by simp +contextual [Apart, pair, withA])
      (by simp +contextual [Apart, withB])
  have takesA : after (a :: b :: rest) a = b :: rest := by simp [after, pair, keepsA]
  have takesB : after (a :: b :: rest) b = a :: rest := by
    simp [after, b.overlaps_comm a, pair, keepsB]
  constructor
  · refine fun won => Classical.byContradiction fun lost => ?_
    obtain ⟨move, mem, lost'⟩ | ⟨⟨⟩⟩ := (options _).mp won
    obtain _ | ⟨_, _ | ⟨_, mem⟩⟩ := mem
    · rw [takesA] at lost'
      exact lost' (.move (move := b) (by simp) (by simpa [after, keepsB] using lost))
    · rw [takesB] at lost'
      exact lost' (.move (move := a) (by simp) (by simpa [after, keepsA] using lost))
    · exact lost (.move mem (mt (next move mem).mpr lost'))
  · intro won
    obtain ⟨move, mem, lost⟩ | ended := (options _).mp won
    · exact .move (by simp [mem]) (mt (next move mem).mp lost)
    · refine .move (move := a) (by simp) ?_
      rw [takesA, options]
      simpa [ended, after] using won
termination_by rest.length
decreasing_by exact length_after mem

end Pencil.Tactics
