import Pencil.Mnk.Game

/-!
A player's goal is to win or not to lose. Both goals are reached by the same kinds of step, so the
checker's reasons are proved once for both.
-/
namespace Pencil.Mnk

@[simp] theorem Player.other_other (p : Player) : p.other.other = p := by cases p <;> rfl

namespace Game
variable {Cell : Type} {g : Game Cell} {p : Player} {own theirs : Stones Cell} {toMove : Bool}

theorem isEmpty_comm {c : Cell} : g.IsEmpty own theirs c ↔ g.IsEmpty theirs own c := by
  grind [IsEmpty]

theorem Wins.no_line (h : g.Wins p own theirs toMove) : ¬g.HasLine p.other theirs := by
  cases h <;> assumption

theorem Wins.line_of_full (h : g.Wins p own theirs toMove) (full : ¬∃ c, g.IsEmpty own theirs c) :
    g.HasLine p own := by
  cases h <;> grind

/-- The two players cannot both force a win. -/
theorem Wins.not_other (h : g.Wins p own theirs toMove) :
    ¬g.Wins p.other theirs own (!toMove) := by
  induction h with
  | line _ hasLine => exact fun other => other.no_line (by simpa using hasLine)
  | move c noLine empty _ ih =>
    intro other
    cases other with
    | line _ hasLine => exact noLine hasLine
    | replies _ _ all => exact ih (all c (isEmpty_comm.mp empty))
  | replies noLine _ _ ih =>
    intro other
    cases other with
    | line _ hasLine => exact noLine hasLine
    | move c _ empty next => exact ih c (isEmpty_comm.mp empty) next

/-- The player can force a win. If `mustWin` is false, it is enough that the opponent cannot. -/
def Reaches (g : Game Cell) (mustWin : Bool) (p : Player) (own theirs : Stones Cell)
    (toMove : Bool) : Prop :=
  match mustWin with
  | true => g.Wins p own theirs toMove
  | false => ¬g.HasLine p.other theirs ∧ ¬g.Wins p.other theirs own (!toMove)

variable {mustWin : Bool}

theorem Reaches.no_line (h : g.Reaches mustWin p own theirs toMove) :
    ¬g.HasLine p.other theirs := by
  cases mustWin
  · exact h.1
  · exact Wins.no_line h

theorem Reaches.not_lost (h : g.Reaches mustWin p own theirs toMove) :
    ¬g.Wins p.other theirs own (!toMove) := by
  cases mustWin
  · exact h.2
  · exact Wins.not_other h

theorem Reaches.line (noLine : ¬g.HasLine p.other theirs) (hasLine : g.HasLine p own) :
    g.Reaches mustWin p own theirs toMove := by
  cases mustWin
  · exact ⟨noLine, (Wins.line noLine hasLine).not_other⟩
  · exact Wins.line noLine hasLine

theorem Reaches.move {c : Cell} (empty : g.IsEmpty own theirs c)
    (next : g.Reaches mustWin p (own.add c) theirs false) :
    g.Reaches mustWin p own theirs true := by
  cases mustWin
  · refine ⟨next.1, fun other => ?_⟩
    cases other with
    | line _ hasLine => exact next.1 hasLine
    | replies _ _ all => exact next.2 (all c (isEmpty_comm.mp empty))
  · exact Wins.move c next.no_line empty next

/-- Every move of the opponent's is answered. The answer to `some`, which may be a stone that the
opponent already has, settles the case of a full board. -/
theorem Reaches.replies {some : Cell} (noLine : ¬g.HasLine p.other theirs)
    (one : g.Reaches mustWin p own (theirs.add some) true)
    (all : ∀ c, g.IsEmpty own theirs c → g.Reaches mustWin p own (theirs.add c) true) :
    g.Reaches mustWin p own theirs false := by
  cases mustWin
  · refine ⟨noLine, fun other => ?_⟩
    cases other with
    | line _ hasLine => exact noLine hasLine
    | move c _ empty next => exact (all c (isEmpty_comm.mp empty)).2 next
  · by_cases open_ : ∃ c, g.IsEmpty own theirs c
    · exact Wins.replies noLine open_ all
    · exact Wins.line noLine (Wins.line_of_full one fun ⟨c, on, free, free'⟩ =>
        open_ ⟨c, on, free, mt .inr free'⟩)

end Game
end Pencil.Mnk
