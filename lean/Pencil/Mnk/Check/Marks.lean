import Pencil.Mnk.Check.Table

/-!
The board of a statement, and the positions that it is about. The marks on its empty cells are
nested relevance zones (Wu and Lin, "Relevance-zone-oriented proof search for Connect6", 2010).

| level | a certificate writes | meaning |
|---|---|---|
| 0 to 3 | `1` to `4` | the loser has at most this many stones on the cells up to this level |
| 4 | `.` | the loser may have the cell |
| 5 | the loser's sign | the loser has the cell |
| 6 | the winner's sign | the winner has the cell |
-/
namespace Pencil.Mnk

structure Marks where
  bytes : ByteArray

namespace Marks

@[inline] def level (m : Marks) (c : Nat) : Nat :=
  if h : c < m.bytes.size then m.bytes[c].toNat else 4

def set (m : Marks) (c : Nat) (level : UInt8) : Marks := ⟨m.bytes.set! c level⟩

theorem level_set {m : Marks} {c : Nat} (sure : m.level c = 0) (level : UInt8) (d : Nat) :
    (m.set c level).level d = if d = c then level.toNat else m.level d := by
  obtain ⟨⟨bytes⟩⟩ := m
  simp only [Marks.level, set, ByteArray.set!, ByteArray.size, ByteArray.getElem_eq_getElem_data]
    at *
  grind

@[inline] def ofFn (t : Table) (level : Nat → UInt8) : Marks := ⟨⟨(t.cells.map level).toArray⟩⟩

theorem level_ofFn {t : Table} {level : Nat → UInt8} {c : Nat} (on : c < t.size) :
    (ofFn t level).level c = (level c).toNat := by
  simp only [Marks.level, ofFn, ByteArray.size, ByteArray.getElem_eq_getElem_data]
  simp [t.cells_eq, on]

theorem level_lt (m : Marks) (c : Nat) : m.level c < 256 := by
  unfold level
  split
  · exact UInt8.toNat_lt _
  · decide

/-- Whether the cell has a stone of the winner, or if `ofWinner` is false, of the loser. -/
@[inline] def hasStone (m : Marks) (ofWinner : Bool) (c : Nat) : Bool :=
  if ofWinner then 5 < m.level c else m.level c == 5

def emptyCells (m : Marks) (t : Table) : List Nat := t.cells.filter (m.level · ≤ 4)

end Marks

/-- The position, with the winner's stones `own`, is one of those that the marks are about. -/
structure Fits (t : Table) (m : Marks) (own theirs : Stones Nat) : Prop where
  own_iff : ∀ c, own c ↔ c < t.size ∧ 5 < m.level c
  theirs_of : ∀ c, c < t.size → m.level c = 5 → theirs c
  of_theirs : ∀ c, theirs c → c < t.size ∧ m.level c ≤ 5
  limit : ∀ zone < 4, ∀ extra : List Nat, extra.Nodup →
    (∀ c ∈ extra, theirs c ∧ m.level c ≤ zone) → extra.length ≤ zone

/-- The winner reaches the goal in every position that fits the marks. -/
def Proves (t : Table) (mustWin : Bool) (winner : Player) (m : Marks) (first : Bool) : Prop :=
  ∀ own theirs, Fits t m own theirs → t.game.Reaches mustWin winner own theirs first

namespace Fits
variable {t : Table} {m : Marks} {own theirs : Stones Nat} {c : Nat}

theorem not_theirs (fits : Fits t m own theirs) (sure : m.level c = 0) : ¬theirs c := fun taken =>
  absurd (fits.limit 0 (by decide) [c] (by simp) (by simp [taken, sure])) (by simp)

theorem isEmpty (fits : Fits t m own theirs) (on : c < t.size) (sure : m.level c = 0) :
    t.game.IsEmpty own theirs c :=
  ⟨on, by simp [fits.own_iff, sure], fits.not_theirs sure⟩

theorem mem_emptyCells (fits : Fits t m own theirs) (empty : t.game.IsEmpty own theirs c) :
    c ∈ m.emptyCells t := by
  have := fits.own_iff c
  have := fits.theirs_of c
  grind [Game.IsEmpty, Marks.emptyCells]

theorem add_own (fits : Fits t m own theirs) (on : c < t.size) (sure : m.level c = 0) :
    Fits t (m.set c 6) (own.add c) theirs := by
  have level : ∀ d, (m.set c 6).level d = if d = c then 6 else m.level d := Marks.level_set sure 6
  have := fits.not_theirs sure
  obtain ⟨own_iff, theirs_of, of_theirs, limit⟩ := fits
  exact ⟨by grind [Stones.add], by grind, by grind,
    fun zone small extra distinct _ => limit zone small extra distinct (by grind)⟩

theorem add_theirs (fits : Fits t m own theirs) (on : c < t.size) (sure : m.level c = 0) :
    Fits t (m.set c 5) own (theirs.add c) := by
  have level : ∀ d, (m.set c 5).level d = if d = c then 5 else m.level d := Marks.level_set sure 5
  obtain ⟨own_iff, theirs_of, of_theirs, limit⟩ := fits
  exact ⟨by grind, by grind [Stones.add], by grind [Stones.add],
    fun zone small extra distinct _ => limit zone small extra distinct (by grind [Stones.add])⟩

end Fits
end Pencil.Mnk
