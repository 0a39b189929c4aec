import Pencil.Mnk.Theory.Cells
import Pencil.Mnk.Theory.Goal

/-!
The Maker-Breaker game on a list of gaps. Maker wins by taking every cell of some gap, and Breaker
only blocks. A player who cannot win as Maker cannot win at all.
-/
namespace Pencil.Mnk

/-- The cells that a player lacks in one line. -/
abbrev Gap := List Nat

def afterMaker (gaps : List Gap) (c : Nat) : List Gap := gaps.map (·.filter (· != c))

def afterBreaker (gaps : List Gap) (c : Nat) : List Gap := gaps.filter (!hasCell · c)

/-- The last argument is true if Maker is to move. A move on a cell of no gap is a pass. -/
inductive MakerWins : List Gap → Bool → Prop
  | filled {gaps toMove} : [] ∈ gaps → MakerWins gaps toMove
  | move {gaps} (c) : MakerWins (afterMaker gaps c) false → MakerWins gaps true
  | replies {gaps} : (∀ c, MakerWins (afterBreaker gaps c) true) → MakerWins gaps false

@[simp] theorem exists_afterMaker {gaps : List Gap} {c : Nat} {P : Gap → Prop} :
    (∃ g, g ∈ afterMaker gaps c ∧ P g) ↔ ∃ g ∈ gaps, P (g.filter (· != c)) := by
  grind [afterMaker]

@[simp] theorem forall_afterMaker {gaps : List Gap} {c : Nat} {P : Gap → Prop} :
    (∀ g ∈ afterMaker gaps c, P g) ↔ ∀ g ∈ gaps, P (g.filter (· != c)) := by
  simp [afterMaker]

@[simp] theorem mem_afterBreaker {gaps : List Gap} {c : Nat} {g : Gap} :
    g ∈ afterBreaker gaps c ↔ g ∈ gaps ∧ c ∉ g := by
  simp [afterBreaker]

namespace MakerWins
variable {gaps others : List Gap} {toMove : Bool}

/-- Maker still wins if each gap contains one of the others, after the cells are renamed. -/
theorem rename (name : Nat → Nat) (distinct : ∀ a b, name a = name b → a = b)
    (won : MakerWins gaps toMove) (shrink : ∀ g ∈ gaps, ∃ h ∈ others, ∀ c ∈ h, name c ∈ g) :
    MakerWins others toMove := by
  induction won generalizing others with
  | filled mem =>
    obtain ⟨h, mem', inside⟩ := shrink _ mem
    exact .filled (List.eq_nil_iff_forall_not_mem.mpr (by simpa using inside) ▸ mem')
  | move c _ ih =>
    obtain ⟨d, only⟩ : ∃ d, ∀ e, name e = c → e = d := by
      by_cases found : ∃ d, name d = c
      · exact found.elim fun d _ => ⟨d, by grind⟩
      · exact ⟨0, by grind⟩
    refine .move d (ih (forall_afterMaker.mpr fun g mem => exists_afterMaker.mpr ?_))
    obtain ⟨h, mem', inside⟩ := shrink g mem
    exact ⟨h, mem', by grind⟩
  | replies _ ih =>
    refine .replies fun d => ih (name d) fun g mem => ?_
    obtain ⟨h, mem', inside⟩ := shrink g (mem_afterBreaker.mp mem).1
    exact ⟨h, by grind [mem_afterBreaker], inside⟩

theorem mono (won : MakerWins gaps toMove) (shrink : ∀ g ∈ gaps, ∃ h ∈ others, ∀ c ∈ h, c ∈ g) :
    MakerWins others toMove :=
  won.rename id (fun _ _ => id) shrink

end MakerWins

/-- The gaps that a pair leaves, with its two cells given to Maker. -/
def withoutPair (gaps : List Gap) (a b : Nat) : List Gap :=
  (gaps.filter fun g => ¬(a ∈ g ∧ b ∈ g)).map (·.filter fun c => c != a && c != b)

theorem exists_withoutPair {gaps : List Gap} {a b : Nat} {P : Gap → Prop} :
    (∃ g, g ∈ withoutPair gaps a b ∧ P g) ↔
      ∃ g ∈ gaps, ¬(a ∈ g ∧ b ∈ g) ∧ P (g.filter fun c => c != a && c != b) := by
  grind [withoutPair]

theorem forall_withoutPair {gaps : List Gap} {a b : Nat} {P : Gap → Prop} :
    (∀ g ∈ withoutPair gaps a b, P g) ↔
      ∀ g ∈ gaps, ¬(a ∈ g ∧ b ∈ g) → P (g.filter fun c => c != a && c != b) := by
  grind [withoutPair]

/-- Breaker answers either cell of a pair with the other. -/
theorem MakerWins.pair {gaps : List Gap} {toMove : Bool} {a b : Nat} (distinct : a ≠ b)
    (won : MakerWins gaps toMove) : MakerWins (withoutPair gaps a b) toMove := by
  induction won with
  | filled mem => exact .filled (List.mem_map.mpr ⟨[], by simpa using mem, rfl⟩)
  | @move gaps c next ih =>
    by_cases paired : c = a ∨ c = b
    · have answered :
        MakerWins (afterBreaker (afterMaker gaps c) (if c = a then b else a)) true := by
        cases next with
        | filled mem => exact .filled (by simpa using mem)
        | replies all => exact all _
      refine answered.mono ?_
      simp only [mem_afterBreaker, and_imp, forall_afterMaker]
      exact fun g mem _ => exists_withoutPair.mpr ⟨g, mem, by grind, by grind⟩
    · refine .move c (ih.mono (forall_withoutPair.mpr (forall_afterMaker.mpr fun g mem _ => ?_)))
      exact exists_afterMaker.mpr (exists_withoutPair.mpr ⟨g, mem, by grind, by grind⟩)
  | replies _ ih =>
    refine .replies fun c => (ih c).mono (forall_withoutPair.mpr fun g mem _ => ?_)
    simp only [mem_afterBreaker, and_assoc] at mem ⊢
    exact exists_withoutPair.mpr ⟨g, mem.1, by grind, by grind, by grind⟩

/-- Each line that the player may still complete lacks all the cells of one of the gaps. -/
def Game.HasGaps (g : Game Nat) (p : Player) (own theirs : Stones Nat) (gaps : List Gap) : Prop :=
  ∀ l, g.counts p l → (∀ c ∈ l.cells, own c ∨ g.IsEmpty own theirs c) → (∀ c ∈ l.flanks, ¬own c) →
    ∃ gap ∈ gaps, ∀ c ∈ gap, c ∈ l.cells ∧ ¬own c

namespace Game.HasGaps
variable {g : Game Nat} {p : Player} {own theirs : Stones Nat} {gaps : List Gap} {toMove : Bool}

theorem filled (has : g.HasGaps p own theirs gaps) (hasLine : g.HasLine p own) :
    MakerWins gaps toMove := by
  obtain ⟨l, counts, cells, flanks⟩ := hasLine
  obtain ⟨gap, mem, inside⟩ := has l counts (by grind) flanks
  exact .filled (List.eq_nil_iff_forall_not_mem (l := gap).mpr (by grind) ▸ mem)

theorem maker_wins (has : g.HasGaps p own theirs gaps) (won : g.Wins p own theirs toMove) :
    MakerWins gaps toMove := by
  induction won generalizing gaps with
  | line _ hasLine => exact has.filled hasLine
  | move c _ empty _ ih =>
    refine .move c (ih fun l counts cells flanks => exists_afterMaker.mpr ?_)
    obtain ⟨gap, mem, _⟩ := has l counts (by grind [Stones.add, IsEmpty]) (by grind [Stones.add])
    exact ⟨gap, mem, by grind [Stones.add]⟩
  | @replies own theirs _ some _ ih =>
    refine .replies fun c => ?_
    obtain ⟨d, empty, copies⟩ : ∃ d, g.IsEmpty own theirs d ∧ (g.IsEmpty own theirs c → d = c) := by
      by_cases g.IsEmpty own theirs c <;> grind
    refine ih d empty fun l counts cells flanks => ?_
    obtain ⟨gap, mem, _⟩ := has l counts (by grind [Stones.add, IsEmpty]) flanks
    exact ⟨gap, by grind [mem_afterBreaker, Stones.add, IsEmpty], by assumption⟩

theorem holds (has : g.HasGaps p.other theirs own gaps) (blocked : ¬MakerWins gaps (!toMove)) :
    g.Reaches false p own theirs toMove :=
  ⟨mt has.filled blocked, mt has.maker_wins blocked⟩

end Game.HasGaps
end Pencil.Mnk
