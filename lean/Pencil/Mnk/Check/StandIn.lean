import Pencil.Mnk.Check.Root

/-!
Carries a result from one empty board to another, for the steps `carry` and `between`. The lines
are compared one by one, so the way in which the cells are matched needs no proof.
-/
namespace Pencil.Mnk
open Game

/-- X's lines count only if all their cells are inner cells. -/
def Table.confine (t : Table) (inner : Nat → Bool) : Table :=
  { size := t.size
    xLines := t.xLines.filter (·.cells.all inner)
    oLines := t.oLines
    all_within := fun l mem => t.all_within l (by grind) }

/-- `cellOf` matches the cells of `target` with those of `source`. Under it, the player's lines in
`source` contain lines of `target`, and the opponent's lines in `target` contain lines of
`source`. -/
def carries (source target : Table) (cellOf : Nat → Nat) (p : Player) : Bool :=
  let own := (target.lines p).map (·.cells.map cellOf)
  let theirs := (target.lines p.other).map (·.cells.map cellOf)
  source.isFreestyle && target.isFreestyle &&
    (target.cells.all fun a => target.cells.all fun b => a == b || cellOf a != cellOf b) &&
    ((source.lines p).all fun l => own.any (isSubset · l.cells)) &&
    theirs.all fun cells => (source.lines p.other).any (isSubset ·.cells cells)

def Marks.bare (t : Table) : Marks := .ofFn t fun _ => 0

theorem Marks.bare_fits (t : Table) : Fits t (bare t) (fun _ => False) (fun _ => False) := by
  have level : ∀ c < t.size, (bare t).level c = 0 := fun _ on => level_ofFn on
  refine ⟨by grind, by grind, by grind, ?_⟩
  rintro zone - (_ | ⟨c, _⟩) - placed
  · simp
  · exact (placed c (by simp)).1.elim

theorem carries_sound {source target : Table} {cellOf : Nat → Nat} {p : Player}
    {mustWin first : Bool}
    (checked : carries source target cellOf p)
    (proved : Proves source mustWin p (.bare source) first) :
    target.game.Reaches mustWin p (fun _ => False) (fun _ => False) first := by
  simp only [carries, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, List.forall_mem_map,
    isSubset_iff] at checked
  obtain ⟨⟨⟨⟨free, free'⟩, distinct⟩, own⟩, theirs⟩ := checked
  refine Simulation.reaches (partner := fun a b => b < target.size ∧ cellOf b = a)
    (proved _ _ (Marks.bare_fits source))
    ⟨Table.freestyle free, Table.freestyle free', by clear own theirs; grind, fun l mem _ => ?_,
      fun l mem _ => ?_⟩
  · obtain ⟨_, listed, inside⟩ := own l mem
    obtain ⟨other, mem', rfl⟩ := List.mem_map.mp listed
    refine ⟨other, mem', fun b h => ?_⟩
    have on := (Table.within mem').2.1 b h
    have inLine := inside _ (List.mem_map_of_mem h)
    exact .inr ⟨⟨on, id, id⟩, _, inLine, ⟨(Table.within mem).2.1 _ inLine, id, id⟩, on, rfl⟩
  · obtain ⟨other, mem', inside⟩ := theirs l mem
    refine ⟨other, mem', fun a h => ?_⟩
    obtain ⟨b, inLine, same⟩ := List.mem_map.mp (inside a h)
    have on := (Table.within mem).2.1 b inLine
    exact .inr ⟨⟨(Table.within mem').2.1 a h, id, id⟩, b, inLine, ⟨on, id, id⟩, on, same⟩

/-- In the weak game, each of X's lines in `source` contains a real line, once its cells are
placed. -/
def carriesWeakWin (source : Table) (rules : Rules) (place : Nat → Point) : Bool :=
  source.isFreestyle && !rules.exact && rules.weak &&
    (source.cells.all fun a => source.cells.all fun b => a == b || place a != place b) &&
    (source.lines .x).all fun l =>
      let cells := l.cells.map place
      cells.all (InBox rules.sides ·) && cells.any fun start => (stepsOf rules.sides.length).any
        fun step =>
        step.any (· != 0) && (rules.line start step).cells.all (· ∈ cells)

theorem carriesWeakWin_sound {source : Table} {rules : Rules} {place : Nat → Point} {first : Bool}
    (checked : carriesWeakWin source rules place)
    (proved : Proves source true .x (.bare source) first) :
    rules.game.Reaches true .x (fun _ => False) (fun _ => False) first := by
  simp only [carriesWeakWin, Bool.and_eq_true, List.all_eq_true, List.any_eq_true,
    Bool.not_eq_true',
    decide_eq_true_eq, bne_iff_ne, mem_stepsOf] at checked
  obtain ⟨⟨⟨⟨free, free'⟩, weak⟩, distinct⟩, lines⟩ := checked
  refine Simulation.reaches (partner := fun a b => a < source.size ∧ place a = b)
    (proved _ _ (Marks.bare_fits source))
    ⟨Table.freestyle free, Rules.freestyle free', by clear lines; grind, fun l mem _ => ?_,
      fun l counts _ => nomatch counts.1 weak⟩
  obtain ⟨on, start, placed, step, ⟨size, small⟩, moves, inside⟩ := lines l mem
  refine ⟨rules.line start step,
    ⟨fun _ => rfl, fun b h => on b (inside b h), start, step, on _ placed,
    ⟨size, small, moves⟩, rfl⟩, fun b h => ?_⟩
  obtain ⟨a, inLine, same⟩ := List.mem_map.mp (inside b h)
  have within := (Table.within mem).2.1 a inLine
  exact .inr ⟨⟨on b (inside b h), id, id⟩, a, inLine, ⟨within, id, id⟩, within, same⟩

end Pencil.Mnk
