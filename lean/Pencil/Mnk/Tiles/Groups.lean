import Pencil.Mnk.Check.Root
import Pencil.Mnk.Theory.Tiles

/-! The step `groups`. Each group is a small Maker-Breaker game, which is solved by minimax. -/
namespace Pencil.Mnk
open Game

def cellsOf (gaps : List Gap) : List Nat := gaps.flatten.eraseDups

/-- With Maker to move, Breaker blocks every gap within this many moves. -/
def blocksSecond : (moves : Nat) → List Gap → Bool
  | 0, gaps => gaps.isEmpty
  | moves + 1, gaps => !gaps.contains [] && (cellsOf gaps).all fun c =>
    let next := minimalGaps (afterMaker gaps c)
    !next.contains [] && (cellsOf next).any fun answer =>
      blocksSecond moves (afterBreaker next answer)

theorem not_makerWins_nil {toMove : Bool} : ¬MakerWins [] toMove := by
  generalize none : ([] : List Gap) = gaps
  intro won
  induction won with
  | filled mem => simp [← none] at mem
  | move _ _ ih => exact ih (none ▸ rfl)
  | replies _ ih => exact ih 0 (none ▸ rfl)

theorem blocksSecond_sound {moves : Nat} {gaps : List Gap} (blocked : blocksSecond moves gaps) :
    ¬MakerWins gaps true := by
  induction moves generalizing gaps with
  | zero => exact List.isEmpty_iff.mp blocked ▸ not_makerWins_nil
  | succ moves ih =>
    simp only [blocksSecond, Bool.and_eq_true, Bool.not_eq_true', List.contains_eq_mem,
      decide_eq_false_iff_not, List.all_eq_true, List.any_eq_true] at blocked
    have answered : ∀ gap ∈ gaps, ∀ c ∈ gap, ¬MakerWins (afterMaker gaps c) false := by
      intro gap mem c has won
      obtain ⟨open_, answer, -, next⟩ := blocked.2 c (by simpa [cellsOf] using ⟨gap, mem, has⟩)
      cases won.mono (others := minimalGaps (afterMaker gaps c))
        fun _ mem => (exists_minimalGap mem).imp fun _ h => ⟨h.1, h.2.2⟩ with
      | filled mem => exact open_ mem
      | replies all => exact ih next (all answer)
    intro won
    cases won with
    | filled mem => exact blocked.1 mem
    | move c won =>
      by_cases used : ∃ gap ∈ gaps, c ∈ gap
      · exact used.elim fun gap h => answered gap h.1 c h.2 won
      match gaps with
      | [] => exact not_makerWins_nil won
      | [] :: _ => simp at blocked
      | (d :: gap) :: rest =>
        exact answered (d :: gap) (by simp) d (by simp) (won.mono
          (forall_afterMaker.mpr fun h mem =>
            exists_afterMaker.mpr ⟨h, mem, by clear blocked; grind⟩))

def checkGroups (t : Table) (groups : List (List Gap)) : Bool :=
  let groupOf := (t.cells.map fun c => groups.findIdx (·.any (·.contains c))).toArray
  groups.all (blocksSecond 6) && (t.lines .x).all fun l => l.cells.any fun cell =>
    let group := groupOf.getD cell 0
    (groups.getD group []).any (·.all fun c => l.cells.contains c && groupOf.getD c 0 == group)

theorem checkGroups_sound {t : Table} {groups : List (List Gap)} (checked : checkGroups t groups) :
    ¬t.game.Wins .x (fun _ => False) (fun _ => False) true := by
  unfold checkGroups at checked
  generalize List.toArray _ = groupOf at checked
  simp only [Bool.and_eq_true, List.all_eq_true, List.any_eq_true, List.contains_iff_mem,
    beq_iff_eq] at checked
  refine HasTileGaps.not_wins (locate := fun c => (groupOf.getD c 0, c))
    (gaps := (groups.getD · []))
    (fun _ _ _ _ => congrArg Prod.snd) (fun l mem _ => ?_) fun group => ?_
  · obtain ⟨cell, -, gap, listed, inside⟩ := checked.2 l mem
    exact ⟨_, gap, listed, fun c h => ⟨c, (inside c h).1, id, congrArg (·, c) (inside c h).2⟩⟩
  · by_cases listed : group < groups.length
    · exact blocksSecond_sound (checked.1 _ (by simp [listed]))
    · simpa [listed] using not_makerWins_nil

theorem Board.groups_block {claim : Claim} (b : Board claim.rules) {groups : List (List Gap)}
    (checked : checkGroups b.table groups) (start : claim.IsEmpty) : ¬claim.ForcesLine .x := by
  have same : ∀ p, claim.stonesOf p = b.toRenaming.stones fun _ => False := by
    intro p
    funext point
    simp [Claim.stonesOf_empty start.1, Renaming.stones]
  rw [Claim.ForcesLine, same, same, start.2.2]
  exact mt (Renaming.wins_iff (b.renaming_keeps _ _ _) (b.renaming_keeps _ _ _)).mpr
    (checkGroups_sound checked)

end Pencil.Mnk
