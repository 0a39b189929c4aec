import Pencil.Mnk.Check.Blocks
import Pencil.Mnk.Check.Replies
import Pencil.Mnk.Check.Symmetry

/-! What a statement means, and the proof that it is true if its reason checks. -/
namespace Pencil.Mnk
open Game

inductive Aim | wins | holds | blocks
  deriving DecidableEq

structure Statement where
  winner : Player
  aim : Aim
  /-- The winner is to move. -/
  first : Bool
  marks : Marks

/-- What blocks the gaps that hold no pair. -/
inductive Remainder | none | potential | step (cited : Nat)

inductive Reason
  | move (cell cited : Nat)
  | threats (cells : List Nat)
  | replies (cited : List Nat)
  | pairs (pairs : List (Nat × Nat)) (rest : Remainder)
  | image (symmetry cited : Nat)

def losersGaps (t : Table) (winner : Player) (m : Marks) : List Gap :=
  sureGaps (t.lines winner.other) m

def Statement.IsTrue (t : Table) (s : Statement) : Prop :=
  if s.aim = .blocks then ¬MakerWins (losersGaps t s.winner s.marks) (!s.first)
  else Proves t (s.aim == .wins) s.winner s.marks s.first

/-- The earlier steps, by number. -/
structure Earlier (t : Table) where
  statement : Nat → Option Statement
  symmetry : Nat → Option (Symmetry t)

namespace Earlier
variable {t : Table} (e : Earlier t)

/-- The board of the cited step, if that step has this winner, aim and mover. -/
def cite (winner : Player) (aim : Aim) (first : Bool) (step : Nat) : Option Marks :=
  (e.statement step).bind fun s =>
    if s.winner = winner ∧ s.aim = aim ∧ s.first = first then some s.marks else none

def citeAll (winner : Player) (aim : Aim) (steps : List Nat) : Option (List Marks) :=
  let cited := steps.filterMap (e.cite winner aim true)
  if cited.length = steps.length then some cited else none

def All (P : Statement → Prop) : Prop := ∀ step s, e.statement step = some s → P s

variable {e} {P : Statement → Prop} {winner : Player} {aim : Aim} {first : Bool}

theorem All.cite (all : e.All P) {step : Nat} {f : Marks → Bool}
    (found : (e.cite winner aim first step).any f) : ∃ m, P ⟨winner, aim, first, m⟩ ∧ f m := by
  simp only [Earlier.cite, Option.any_eq_true, Option.bind_eq_some_iff,
    Option.ite_none_right_eq_some,
    Option.some.injEq] at found
  obtain ⟨_, ⟨s, listed, ⟨rfl, rfl, rfl⟩, rfl⟩, passes⟩ := found
  exact ⟨_, all step s listed, passes⟩

theorem All.citeAll (all : e.All P) {steps : List Nat} {f : List Marks → Bool}
    (found : (e.citeAll winner aim steps).any f) :
    ∃ cited, (∀ m ∈ cited, P ⟨winner, aim, true, m⟩) ∧ f cited := by
  simp only [Earlier.citeAll, Option.any_eq_true, Option.ite_none_right_eq_some,
    Option.some.injEq] at found
  obtain ⟨_, ⟨-, rfl⟩, passes⟩ := found
  refine ⟨_, fun m mem => ?_, passes⟩
  obtain ⟨step, -, listed⟩ := List.mem_filterMap.mp mem
  classical
  obtain ⟨_, holds, same⟩ := all.cite (step := step) (f := (· = m)) (by rw [listed]; simp)
  exact of_decide_eq_true same ▸ holds

end Earlier

def checkPairs (t : Table) (e : Earlier t) (s : Statement) (gaps : List Gap)
    (pairs : List (Nat × Nat)) (rest : Remainder) : Bool :=
  (withoutPairs gaps pairs).any fun left =>
    match rest with
    | .none => left.isEmpty
    | .potential => hasLowPotential t left (!s.first)
    | .step cited =>
      (e.cite s.winner .blocks s.first cited).any fun m => gapsCover (losersGaps t s.winner m) left

def checkBlocks (t : Table) (e : Earlier t) (s : Statement) (reason : Reason) : Bool :=
  let gaps := losersGaps t s.winner s.marks
  match reason with
  | .move cell cited => s.first && (e.cite s.winner .blocks false cited).any fun m =>
      gapsCover (losersGaps t s.winner m) (afterBreaker gaps cell)
  | .threats _ => false
  | .replies cited => !s.first && (e.citeAll s.winner .blocks cited).any fun cited =>
      checkBlockingReplies t s.marks gaps (cited.map (losersGaps t s.winner))
  | .pairs pairs rest => checkPairs t e s gaps pairs rest
  | .image symmetry cited => (e.symmetry symmetry).any fun symmetry =>
      (e.cite s.winner .blocks s.first cited).any fun m =>
        gapsCover (losersGaps t s.winner m) (gaps.map (·.map (permute symmetry.images)))

/-- This is for the aims `wins` and `holds`. -/
def checkGoal (t : Table) (e : Earlier t) (s : Statement) (mayDominate : Bool) : Reason → Bool
  | .move cell cited => s.first && cell < t.size && s.marks.level cell == 0 &&
      (e.cite s.winner s.aim false cited).any (covers t · (s.marks.set cell 6))
  | .threats cells => s.first && checkThreats t s.winner s.marks cells &&
      (!cells.isEmpty || loserNeeds t s.winner s.marks 1)
  | .replies cited => !s.first &&
      (e.citeAll s.winner s.aim cited).any (checkReplies t s.winner s.marks · mayDominate)
  | .pairs pairs rest =>
    s.aim == .holds && checkPairs t e s (liveGaps t s.winner s.marks) pairs rest
  | .image symmetry cited => (e.symmetry symmetry).any fun symmetry =>
      (e.cite s.winner s.aim s.first cited).any (covers t · (symmetry.image s.marks))

def checkReason (t : Table) (e : Earlier t) (s : Statement) (reason : Reason) : Bool :=
  if s.aim = .blocks then checkBlocks t e s reason else checkGoal t e s true reason

variable {t : Table} {e : Earlier t} {s : Statement} {reason : Reason}

theorem checkPairs_sound {gaps : List Gap} {pairs : List (Nat × Nat)} {rest : Remainder}
    (known : e.All (·.IsTrue t)) (checked : checkPairs t e s gaps pairs rest) :
    ¬MakerWins gaps (!s.first) := by
  obtain ⟨left, paired, checked⟩ := (Option.any_eq_true _ _).mp checked
  refine mt (withoutPairs_sound paired) ?_
  cases rest with
  | none =>
    obtain rfl : left = [] := by simpa using checked
    exact not_makerWins_of_potential (by simp) (by simp [potential, potentialAt, weight])
  | potential => exact hasLowPotential_sound checked
  | step cited =>
    obtain ⟨m, blocked, covered⟩ := known.cite checked
    exact gapsCover_sound covered blocked

theorem checkBlocks_sound (known : e.All (·.IsTrue t)) (checked : checkBlocks t e s reason) :
    ¬MakerWins (losersGaps t s.winner s.marks) (!s.first) := by
  cases reason <;> simp only [checkBlocks, Bool.and_eq_true] at checked
  case move cell cited =>
    obtain ⟨m, blocked, covered⟩ := known.cite checked.2
    refine fun won => gapsCover_sound covered blocked ?_
    rw [checked.1] at won
    cases won with
    | filled mem => exact .filled (by simpa using mem)
    | replies all => exact all cell
  case threats => contradiction
  case replies =>
    obtain ⟨cited, blocked, replied⟩ := known.citeAll checked.2
    rw [checked.1]
    exact checkBlockingReplies_sound replied (List.forall_mem_map.mpr blocked)
  case pairs => exact checkPairs_sound known checked
  case image =>
    obtain ⟨symmetry, -, checked⟩ := (Option.any_eq_true _ _).mp checked
    obtain ⟨m, blocked, covered⟩ := known.cite checked
    refine fun won => gapsCover_sound covered blocked (won.rename (permute symmetry.sources)
      (fun a b same => by rw [← symmetry.images_sources a, same, symmetry.images_sources]) ?_)
    exact fun gap mem => ⟨_, List.mem_map_of_mem mem, by simp [symmetry.sources_images]⟩

theorem checkGoal_sound (known : e.All (·.IsTrue t)) (aim : s.aim ≠ .blocks)
    (checked : checkGoal t e s true reason) :
    Proves t (s.aim == .wins) s.winner s.marks s.first := by
  have proves {first m} (h : Statement.IsTrue t ⟨s.winner, s.aim, first, m⟩) :
      Proves t (s.aim == .wins) s.winner m first := by simpa [Statement.IsTrue, aim] using h
  cases reason <;>
    simp only [checkGoal, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, Bool.not_eq_true']
      at checked
  case move cell cited =>
    obtain ⟨⟨⟨first, on⟩, sure⟩, cited⟩ := checked
    obtain ⟨m, proved, covered⟩ := known.cite cited
    exact fun own theirs fits => first ▸
      .move (fits.isEmpty on sure) (covers_sound covered (proves proved) _ _ (fits.add_own on sure))
  case threats cells =>
    exact fun own theirs fits => checked.1.1 ▸ checkThreats_sound checked.1.2 fits
      fun last => fits.no_line (stones := 0) (by simpa [last] using checked.2)
  case replies =>
    obtain ⟨cited, proved, replied⟩ := known.citeAll checked.2
    exact checked.1 ▸ checkReplies_sound replied fun m mem => proves (proved m mem)
  case pairs =>
    rw [checked.1]
    exact fun own theirs fits => (fits.hasGaps fun _ => id).holds (checkPairs_sound known checked.2)
  case image =>
    obtain ⟨symmetry, -, checked⟩ := (Option.any_eq_true _ _).mp checked
    obtain ⟨m, proved, covered⟩ := known.cite checked
    exact symmetry.proves (covers_sound covered (proves proved))

theorem checkReason_sound (known : e.All (·.IsTrue t)) (checked : checkReason t e s reason) :
    s.IsTrue t := by
  unfold checkReason at checked
  unfold Statement.IsTrue
  split at checked
  next aim => simpa [aim] using checkBlocks_sound known checked
  next aim => simpa only [aim, if_false] using checkGoal_sound known aim checked

/-- The statement covers this board. -/
def Statement.covers (t : Table) (s : Statement) (m : Marks) : Bool :=
  if s.aim = .blocks then gapsCover (losersGaps t s.winner s.marks) (losersGaps t s.winner m)
  else Mnk.covers t s.marks m

theorem Statement.covers_sound {m : Marks} (proved : s.IsTrue t) (covered : s.covers t m) :
    Proves t (s.aim == .wins) s.winner m s.first := by
  by_cases aim : s.aim = .blocks <;> simp only [IsTrue, covers, aim, if_true, if_false]
    at proved covered
  · rw [aim]
    exact fun own theirs fits =>
      (fits.hasGaps fun _ mem => (List.mem_filter.mp mem).1).holds (gapsCover_sound covered proved)
  · exact Mnk.covers_sound covered proved

end Pencil.Mnk
