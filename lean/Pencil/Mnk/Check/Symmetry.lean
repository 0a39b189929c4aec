import Pencil.Mnk.Check.Marks
import Pencil.Mnk.Theory.Isomorphism

/-! A permutation of the cells that maps lines to lines, and the image of a board under it. -/
namespace Pencil.Mnk
open Game

@[inline] def permute (images : Array Nat) (c : Nat) : Nat := images.getD c c

def keepsLines (lines : List (Line Nat)) (images : Array Nat) : Bool :=
  (lines.map (·.map (permute images))).all fun image => lines.any (·.isPartOf image)

structure Symmetry (t : Table) where
  images : Array Nat
  sources : Array Nat
  sizes : images.size = t.size ∧ sources.size = t.size
  inverse : ∀ c < t.size, permute images c < t.size ∧ permute sources c < t.size ∧
    permute sources (permute images c) = c ∧ permute images (permute sources c) = c
  lines : ∀ p, keepsLines (t.lines p) images ∧ keepsLines (t.lines p) sources

namespace Symmetry

def make? (t : Table) (cells : List Nat) : Option (Symmetry t) :=
  let images := cells.toArray
  let sources := (t.cells.map cells.idxOf).toArray
  if checked : (images.size = t.size ∧ sources.size = t.size) ∧
      (∀ c ∈ t.cells, permute images c < t.size ∧ permute sources c < t.size ∧
        permute sources (permute images c) = c ∧ permute images (permute sources c) = c) ∧
      [t.xLines, t.oLines].all fun lines => keepsLines lines images && keepsLines lines sources then
    some ⟨images, sources, checked.1, fun c on => checked.2.1 c (by simpa), fun p => by
      cases p <;> simpa using List.all_eq_true.mp checked.2.2 _ (by simp [Table.lines, linesOf])⟩
  else none

variable {t : Table} (s : Symmetry t)

def image (m : Marks) : Marks := .ofFn t fun c => (m.level (permute s.sources c)).toUInt8

theorem level_image (m : Marks) {c : Nat} (on : c < t.size) :
    (s.image m).level c = m.level (permute s.sources c) := by
  simpa [image, Marks.level_ofFn on] using m.level_lt _

theorem images_sources (c : Nat) : permute s.images (permute s.sources c) = c := by
  by_cases on : c < t.size
  · exact (s.inverse c on).2.2.2
  · simp [permute, s.sizes, on]

theorem sources_images (c : Nat) : permute s.sources (permute s.images c) = c := by
  by_cases on : c < t.size
  · exact (s.inverse c on).2.2.1
  · simp [permute, s.sizes, on]

def toRenaming : Renaming t.game t.game :=
  ⟨permute s.sources, permute s.images, fun c on => ⟨(s.inverse c on).2.1, (s.inverse c on).2.2.2⟩,
    fun c on => ⟨(s.inverse c on).1, (s.inverse c on).2.2.1⟩⟩

theorem hasLine_map {p : Player} {images : Array Nat} {stones others : Stones Nat}
    (keeps : keepsLines (t.lines p) images) (hasLine : t.game.HasLine p stones)
    (agree : ∀ c < t.size, (stones c ↔ others (permute images c))) : t.game.HasLine p others := by
  obtain ⟨l, mem, cells, flanks⟩ := hasLine
  obtain ⟨-, on, on'⟩ := Table.within mem
  obtain ⟨image, mem', part⟩ :=
    List.any_eq_true.mp (List.all_eq_true.mp keeps _ (List.mem_map_of_mem mem))
  simp only [Line.isPartOf, Line.map, Bool.and_eq_true, isSubset_iff, List.mem_map] at part
  exact ⟨image, mem', by grind, by grind⟩

theorem renaming_keeps (p : Player) (own theirs : Stones Nat) :
    s.toRenaming.KeepsLines p own theirs := fun _ _ _ =>
  ⟨fun h => hasLine_map (s.lines p).1 h fun c on => by
      simp [Renaming.stones, toRenaming, s.inverse c on],
    fun h => hasLine_map (s.lines p).2 h fun c on => by simp [Renaming.stones, toRenaming, on]⟩

theorem proves {mustWin first : Bool} {winner : Player} {m : Marks}
    (proved : Proves t mustWin winner (s.image m) first) : Proves t mustWin winner m first := by
  intro own theirs ⟨own_iff, theirs_of, of_theirs, limit⟩
  refine (Renaming.reaches_iff (s.renaming_keeps _ _ _) (s.renaming_keeps _ _ _)).mpr
    (proved _ _ ?_)
  have level := fun c => s.level_image m (c := c)
  have on := fun c on => (s.inverse c on).2.1
  refine ⟨?_, ?_, ?_, fun zone small extra distinct placed => ?_⟩
  all_goals simp only [Renaming.stones, toRenaming, Table.onBoard_iff] at *
  iterate 3 grind
  have := limit zone small (extra.map (permute s.sources))
    (distinct.map _ fun a b other same =>
      other (by rw [← s.images_sources a, same, s.images_sources]))
    (by grind)
  simpa using this

end Symmetry
end Pencil.Mnk
