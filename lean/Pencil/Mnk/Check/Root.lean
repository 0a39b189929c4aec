import Pencil.Mnk.Check.Board

/-! The claim's position on its numbered board, and what follows for the claim from a goal there. -/
namespace Pencil.Mnk
open Game

/-- The player reaches the goal from the claim's position. -/
def Claim.Reaches (claim : Claim) (mustWin : Bool) (p : Player) : Prop :=
  claim.rules.game.Reaches mustWin p (claim.stonesOf p) (claim.stonesOf p.other) (p == claim.mover)

theorem Claim.Reaches.not_lost {claim : Claim} {mustWin : Bool} {p : Player}
    (reached : claim.Reaches mustWin p) : ¬claim.ForcesLine p.other := by
  have turn : (p.other == claim.mover) = !(p == claim.mover) := by
    cases p <;> cases claim.mover <;> rfl
  simpa [ForcesLine, turn] using Game.Reaches.not_lost reached

namespace Board
variable {claim : Claim} (b : Board claim.rules) (p : Player) {mustWin : Bool}

def rootStones : Stones Nat := fun c => c < b.table.size ∧ claim.stones.lookup (b.point c) = some p

def rootMarks : Marks := .ofFn b.table fun c =>
  match claim.stones.lookup (b.point c) with
  | none => 0
  | some owner => if owner = p then 6 else 5

theorem level_rootMarks {c : Nat} (on : c < b.table.size) :
    (b.rootMarks p).level c =
      if claim.stones.lookup (b.point c) = some p then 6
      else if claim.stones.lookup (b.point c) = some p.other then 5 else 0 := by
  rw [rootMarks, Marks.level_ofFn on]
  rcases claim.stones.lookup (b.point c) with _ | _ | _ <;> cases p <;> rfl

theorem root_fits : Fits b.table (b.rootMarks p) (b.rootStones p) (b.rootStones p.other) := by
  have level := fun c => b.level_rootMarks p (c := c)
  have : p.other ≠ p := by cases p <;> decide
  refine ⟨by grind [rootStones], by grind [rootStones], by grind [rootStones], ?_⟩
  rintro zone small (_ | ⟨c, _⟩) _ placed
  · simp
  · have := placed c (by simp)
    grind [rootStones]

theorem root_reaches (reached : b.table.game.Reaches mustWin p (b.rootStones p)
    (b.rootStones p.other) (p == claim.mover)) : claim.Reaches mustWin p := by
  have same : ∀ p, b.toRenaming.stones (b.rootStones p) = claim.stonesOf p := by
    intro p
    funext point
    have := b.point_idxOf (point := point)
    simp only [Renaming.stones, toRenaming, rootStones, Claim.stonesOf, Rules.game]
    grind
  have := (Renaming.reaches_iff (b.renaming_keeps _ _ _) (b.renaming_keeps _ _ _)).mp reached
  rwa [same, same] at this

theorem rootStones_empty (empty : claim.stones = []) (p : Player) : b.rootStones p = fun _ =>
    False := by
  funext c
  simp [rootStones, empty]

def hasRootLine : Bool :=
  let has (c : Nat) := claim.stones.lookup (b.point c) == some p
  (b.table.lines p).any fun l => l.cells.all has && !l.flanks.any has

theorem hasRootLine_iff : b.hasRootLine p ↔ b.table.game.HasLine p (b.rootStones p) := by
  simp only [hasRootLine, List.any_eq_true (l := b.table.lines p)]
  refine exists_congr fun l => and_congr_right fun mem => ?_
  obtain ⟨-, _, _⟩ := Table.within mem
  grind [rootStones]

/-- The game is over, and the player has reached the goal. -/
def isSettled (mustWin : Bool) : Bool :=
  !b.hasRootLine p.other &&
    (b.hasRootLine p || !mustWin && b.table.cells.all fun c =>
      (claim.stones.lookup (b.point c)).isSome)

theorem isSettled_sound (settled : b.isSettled p mustWin) : claim.Reaches mustWin p := by
  simp only [isSettled, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', hasRootLine_iff,
    Bool.eq_false_iff (b := b.hasRootLine _), ne_eq] at settled
  obtain ⟨noLine, hasLine | ⟨rfl, full⟩⟩ := settled
  · exact b.root_reaches p (.line noLine hasLine)
  · refine b.root_reaches p ⟨noLine, fun lost => noLine (lost.line_of_full fun ⟨c, on, _, _⟩ => ?_)⟩
    obtain ⟨owner, _⟩ :=
      Option.isSome_iff_exists.mp (List.all_eq_true.mp full c (by simpa using on))
    cases owner <;> cases p <;> simp_all [rootStones, Player.other]

end Board

theorem Rules.freestyle {rules : Rules} (free : rules.exact = false) : rules.game.IsFreestyle := by
  rintro p l ⟨-, -, start, step, -, -, rfl⟩
  simp [Rules.line, free]

theorem Claim.stonesOf_empty {claim : Claim} (empty : claim.stones = []) (p : Player) :
    claim.stonesOf p = fun _ => False := by
  funext c
  simp [stonesOf, empty]

/-- The theorems about empty boards do not hold under the exact rule. -/
abbrev Claim.IsEmpty (claim : Claim) : Prop :=
  claim.stones = [] ∧ claim.rules.exact = false ∧ claim.mover = .x

theorem Claim.stealing {claim : Claim} (start : claim.IsEmpty) : ¬claim.ForcesLine .o := by
  obtain ⟨empty, free, starts⟩ := start
  rw [ForcesLine, stonesOf_empty empty, stonesOf_empty empty, starts]
  exact not_wins_second (Rules.freestyle free) fun _ counts => ⟨fun _ => rfl, counts.2⟩

end Pencil.Mnk
