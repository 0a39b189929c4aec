import Pencil.Mnk.Border.Covering
import Pencil.Mnk.Border.Threats
import Pencil.Mnk.Check.Statement

/-! The reasons of a statement on a board with a border. No move counts as dominated there. -/
namespace Pencil.Mnk
open Game
variable {t : Table} {b : Border t} {g : Game Point} {m : Marks} {own theirs : Stones Point}

theorem Frame.checkReplies_sound {f : Frame b g} {cited : List Marks}
    (checked : checkReplies t .x m cited false) (proved : ∀ known ∈ cited, b.Proves known true)
    (fits : f.Fits m own theirs) : g.Reaches true .x own theirs false := by
  simp only [checkReplies, Bool.and_eq_true, Bool.false_and, Bool.or_false, List.any_eq_true,
    List.isEmpty_iff (l := unanswered ..)] at checked
  obtain ⟨⟨needs, some, on, free, -⟩, all⟩ := checked
  have answers : ∀ a, f.cellOf a ∈ m.emptyCells t → g.Reaches true .x own (theirs.add a) true := by
    intro a empty
    have free : m.level (f.cellOf a) ≤ 4 := by simpa using (List.mem_filter.mp empty).2
    obtain ⟨other, mem, _⟩ | ⟨known, mem, r, compared, allowed⟩ :=
      answer_of_not_unanswered empty (all ▸ List.not_mem_nil)
    · exact fits.unblocked (by simpa [List.ne_nil_of_mem mem] using needs) mem ‹_› (by omega)
    · exact allows_sound compared (proved known mem) fits free allowed
  have noLine : ¬g.HasLine .o theirs := by split at needs <;> exact fits.no_line needs
  refine .replies noLine (answers (f.place some) ?_) fun a empty =>
    answers a (fits.mem_emptyCells empty)
  rw [f.cellOf_place some (by simpa using on)]
  exact List.mem_filter.mpr ⟨on, free⟩

theorem exists_image_line {lines : List (Line Nat)} {images : Array Nat} {l : Line Nat}
    (keeps : keepsLines lines images) (mem : l ∈ lines) :
    ∃ image ∈ lines, ∀ c ∈ image.cells, ∃ d ∈ l.cells, permute images d = c := by
  obtain ⟨image, mem', part⟩ :=
    List.any_eq_true.mp (List.all_eq_true.mp keeps _ (List.mem_map_of_mem mem))
  simp only [Line.isPartOf, Line.map, Bool.and_eq_true, isSubset_iff, List.mem_map] at part
  exact ⟨image, mem', part.1⟩

/-- The frame in which each real cell has the image of the cell that stood for it. -/
def Frame.image (f : Frame b g) (s : Symmetry t)
    (keeps : ∀ c < t.size, b.isInner (permute s.images c) = b.isInner c) : Frame b g :=
  have inner a := keeps _ (f.cellOf_lt a)
  { cellOf := fun a => permute s.images (f.cellOf a)
    place := fun c => f.place (permute s.sources c)
    free := f.free
    cellOf_lt := fun a => (s.inverse _ (f.cellOf_lt a)).1
    cellOf_place := fun c on => by rw [f.cellOf_place _ (s.inverse c on).2.1, s.images_sources]
    place_cellOf := fun a h => by rw [s.sources_images, f.place_cellOf a (inner a ▸ h)]
    onBoard := fun a h => f.onBoard a (inner a ▸ h)
    xLines := fun l mem => by
      obtain ⟨source, mem', part⟩ := exists_image_line (s.lines .x).2 mem
      obtain ⟨-, real, counts, cells⟩ := f.xLines source mem'
      refine ⟨(f.xLines l mem).1, real, counts, fun a h => ?_⟩
      obtain ⟨d, inLine, same⟩ := part _ (cells a h)
      rwa [← same, s.images_sources]
    oLines := fun real counts => by
      obtain ⟨l, mem, listed | outside⟩ := f.oLines real counts
      · obtain ⟨image, mem', part⟩ := exists_image_line (s.lines .o).1 mem
        exact ⟨image, mem', .inl (by grind)⟩
      · exact ⟨l, mem, .inr (by simpa only [inner] using outside)⟩ }

theorem Frame.Fits.image {f : Frame b g} (fits : f.Fits m own theirs) {s : Symmetry t}
    (keeps : ∀ c < t.size, b.isInner (permute s.images c) = b.isInner c)
    (uniform : b.IsUniform (s.image m)) : (f.image s keeps).Fits (s.image m) own theirs := by
  have level : ∀ a, (s.image m).level ((f.image s keeps).cellOf a) = m.level (f.cellOf a) :=
      fun a =>
    (s.level_image m ((f.image s keeps).cellOf_lt a)).trans (congrArg _ (s.sources_images _))
  refine ⟨uniform, ?_, ?_, ?_, ?_⟩ <;> simp only [level]
  · exact fits.own_iff
  · exact fits.theirs_of
  · exact fits.of_theirs
  · exact fits.limit

namespace Border
variable (b)

def IsTrue (s : Statement) : Prop := b.Proves s.marks s.first

def admits (e : Earlier t) (m : Marks) : Reason → Bool
  | .move cell _ => b.isInner cell
  | .threats cells => cells.all b.isInner
  | .replies _ => true
  | .pairs .. => false
  | .image symmetry _ => (e.symmetry symmetry).all fun s =>
    b.isUniform (s.image m) && t.cells.all fun c => b.isInner (permute s.images c) == b.isInner c

def checkReason (e : Earlier t) (s : Statement) (reason : Reason) : Bool :=
  s.winner == .x && s.aim == .wins && b.isUniform s.marks && b.admits e s.marks reason &&
    checkGoal t e s false reason

variable {b}

theorem checkReason_sound {e : Earlier t} {s : Statement} {reason : Reason} (known : e.All b.IsTrue)
    (checked : b.checkReason e s reason) : b.IsTrue s := by
  obtain ⟨winner, aim, first, m⟩ := s
  simp only [checkReason, Bool.and_eq_true, beq_iff_eq] at checked
  obtain ⟨⟨⟨⟨rfl, rfl⟩, uniform⟩, admitted⟩, checked⟩ := checked
  refine ⟨isUniform_sound uniform, fun f own theirs fits => ?_⟩
  cases reason <;>
    simp only [checkGoal, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, Bool.not_eq_true']
      at checked
  case move cell cited =>
    obtain ⟨⟨⟨rfl, on⟩, sure⟩, cited⟩ := checked
    obtain ⟨known, proved, covered⟩ := known.cite cited
    exact .move (fits.isEmpty on admitted sure)
      (Frame.covers_sound covered proved (fits.add_own on admitted sure))
  case threats cells =>
    obtain ⟨⟨rfl, forcing⟩, needs⟩ := checked
    exact Frame.checkThreats_sound forcing (List.all_eq_true.mp admitted) fits
      fun last => fits.no_line (stones := 0) (by simpa [last] using needs)
  case replies =>
    obtain ⟨rfl, cited⟩ := checked
    obtain ⟨cited, proved, replied⟩ := known.citeAll cited
    exact Frame.checkReplies_sound replied proved fits
  case pairs => contradiction
  case image =>
    obtain ⟨symmetry, listed, checked⟩ := (Option.any_eq_true _ _).mp checked
    obtain ⟨known, proved, covered⟩ := known.cite checked
    simp [admits, listed] at admitted
    exact Frame.covers_sound covered proved (fits.image admitted.2 (isUniform_sound admitted.1))

end Border
end Pencil.Mnk
