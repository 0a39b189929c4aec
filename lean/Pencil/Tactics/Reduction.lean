import Pencil.Tactics.Sums

/-!
Decides a position from earlier facts. A plan says how the position splits into parts, and which
facts they match. Every part of the plan is verified, so whatever makes it needs no trust.
-/
namespace Pencil.Tactics

structure Fact (misere : Bool) where
  moves : List Run
  heap : Nat
  wins : Bool
  proof : Wins misere moves heap ↔ wins

/-- The moves of a part are in the order of those that they match. -/
inductive Plan (misere : Bool)
  /-- No move is left. -/
  | ended
  /-- The moves that are left match a fact. -/
  | last (part : List Run) (fact : Fact misere)
  /-- A part matches a fact that gives its nimber. -/
  | solved (part : List Run) (fact : Fact misere) (rest : Plan misere)
  /-- Two parts match each other. In misère play, each must be one move. -/
  | twins (part twin : List Run) (rest : Plan misere)

def agrees (a b : @& Run) : @& List (Run × Run) → Bool
  | [] => true
  | (a', b') :: rest => a.overlaps a' == b.overlaps b' && agrees a b rest

def allAgree : @& List (Run × Run) → Bool
  | [] => true
  | (a, b) :: rest => agrees a b rest && allAgree rest

def isSameGame (moves others : List Run) : Bool :=
  moves.length == others.length && allAgree (moves.zip others)

/-- Returns the other moves, if the part is some of the moves and overlaps none of the others. -/
def without (moves part : List Run) : Option (List Run) :=
  let rest := moves.filter (!part.contains ·)
  if part.all moves.contains && part.all fun a => rest.all (!a.overlaps ·) then some rest else none

variable {misere : Bool}

/-- Returns whether the player to move wins, if the plan shows it. -/
def Plan.decide (moves : List Run) (heap : Nat) : Plan misere → Option Bool
  | .ended => if moves = [] ∧ (misere → heap = 0) then some (misere || heap != 0) else none
  | .last part fact =>
    if without moves part = some [] ∧ isSameGame part fact.moves ∧ (fact.wins → heap = fact.heap)
      then
      some (fact.wins || heap != fact.heap)
    else none
  | .solved part fact next => (without moves part).bind fun rest =>
    if !misere && !fact.wins && isSameGame part fact.moves
      then next.decide rest (heap ^^^ fact.heap) else none
  | .twins part twin next =>
    (without moves part).bind fun more => (without more twin).bind fun rest =>
    if isSameGame part twin ∧ (misere → heap = 0 ∧ part.length = 1) then next.decide rest heap
      else none

variable {moves others part rest : List Run} {heap : Nat}

theorem allAgree_sound {pairs : List (Run × Run)} (checked : allAgree pairs) :
    ∀ p ∈ pairs, ∀ q ∈ pairs, p.1.overlaps q.1 = p.2.overlaps q.2 := by
  have one (a b : Run) (pairs : List (Run × Run)) (h : agrees a b pairs) :
      ∀ q ∈ pairs, a.overlaps q.1 = b.overlaps q.2 := by
    fun_induction agrees a b pairs <;> grind
  fun_induction allAgree pairs with
  | case1 => simp
  | case2 a b rest ih =>
    simp only [Bool.and_eq_true] at checked
    simp only [List.forall_mem_cons, Run.overlaps_self, true_and]
    exact ⟨one a b rest checked.1, fun p mem => ⟨by
      rw [p.1.overlaps_comm, p.2.overlaps_comm, one a b rest checked.1 p mem], ih checked.2 p mem⟩⟩

theorem isSameGame_sound (same : isSameGame moves others) : Wins misere moves heap ↔
    Wins misere others heap := by
  simp only [isSameGame, Bool.and_eq_true, beq_iff_eq] at same
  refine wins_congr (fun a b => (a, b) ∈ moves.zip others)
    (fun _ _ _ _ h h' => allAgree_sound same.2 _ h _ h') (fun a mem => ?_) fun b mem => ?_
  · rw [← List.map_fst_zip (Nat.le_of_eq same.1)] at mem
    obtain ⟨⟨_, b⟩, paired, rfl⟩ := List.mem_map.mp mem
    exact ⟨b, (List.of_mem_zip paired).2, paired⟩
  · rw [← List.map_snd_zip (Nat.le_of_eq same.1.symm)] at mem
    obtain ⟨⟨a, _⟩, paired, rfl⟩ := List.mem_map.mp mem
    exact ⟨a, (List.of_mem_zip paired).1, paired⟩

theorem without_sound (split : without moves part = some rest) :
    Apart part rest ∧ ∀ run, run ∈ moves ↔ run ∈ part ++ rest := by
  simp only [without, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true,
    List.all_eq_true,
    List.contains_iff_mem, Bool.not_eq_true'] at split
  obtain ⟨⟨inside, apart⟩, rfl⟩ := split
  exact ⟨apart, fun run => by have := inside run; by_cases run ∈ part <;> simp_all⟩

theorem Plan.decide_sound {plan : Plan misere} {wins : Bool}
    (decided : plan.decide moves heap = some wins) :
    Wins misere moves heap ↔ wins := by
  induction plan generalizing moves heap <;>
    simp only [Plan.decide, Option.bind_eq_some_iff, Option.ite_none_right_eq_some,
      Option.some.injEq] at decided
  case ended =>
    obtain ⟨⟨rfl, bare⟩, rfl⟩ := decided
    cases misere
    · simpa using wins_iff_ne (misere := false) (moves := []) (nimber := 0) (by rw [wins_iff]; simp)
    · rw [wins_iff]
      simp [bare]
  case last part fact =>
    obtain ⟨⟨split, same, exact⟩, rfl⟩ := decided
    rw [wins_of_same (without_sound split).2, List.append_nil, isSameGame_sound same]
    cases won : fact.wins
    · simpa using wins_iff_ne (by simpa [won] using fact.proof)
    · simpa [exact won, won] using fact.proof
  case solved part fact _ ih =>
    obtain ⟨rest, split, checked, next⟩ := decided
    simp only [Bool.and_eq_true, Bool.not_eq_true'] at checked
    obtain ⟨⟨rfl, lost⟩, same⟩ := checked
    rw [wins_of_same (without_sound split).2, ← ih next]
    exact wins_append (without_sound split).1 (by simp [isSameGame_sound same, fact.proof, lost])
  case twins part twin _ ih =>
    obtain ⟨more, split, rest, split', ⟨same, single⟩, next⟩ := decided
    obtain ⟨apart, listed⟩ := without_sound split
    obtain ⟨apart', listed'⟩ := without_sound split'
    replace apart : Apart part (twin ++ rest) := fun a h b h' => apart a h b ((listed' b).mpr h')
    rw [← ih next, wins_of_same (others := part ++ (twin ++ rest)) (by simp [listed, listed'])]
    cases misere
    · obtain ⟨nimber, -, lost⟩ := exists_nimber part
      rw [wins_append apart lost, wins_append apart' (mt (isSameGame_sound same).mpr lost),
        xor_cancel]
    · obtain ⟨rfl, one⟩ := single rfl
      obtain ⟨a, rfl⟩ := List.length_eq_one_iff.mp one
      obtain ⟨b, rfl⟩ :=
        List.length_eq_one_iff.mp (show twin.length = 1 by simp [isSameGame] at same; omega)
      exact wins_spare_pair apart apart'

end Pencil.Tactics
