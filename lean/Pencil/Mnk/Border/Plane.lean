import Pencil.Mnk.Border.Placement

/-!
Five in a row on the infinite board. X starts at the origin, and wins if it wins after each reply.
Up to symmetry, the replies are those of the `opening` steps and those of a `distant` step.
-/
namespace Pencil.Mnk
open Game

def plane : Rules := ⟨[none, none], 5, false, false⟩

theorem plane_flat : plane.IsFlat := by decide

theorem plane_free : plane.game.IsFreestyle := Rules.freestyle rfl

theorem plane_onBoard {a : Point} : plane.game.onBoard a ↔ ∃ row column, a = [row, column] :=
  ⟨fun on => eq_pair (InBox.length on), fun ⟨_, _, same⟩ => same ▸ trivial⟩

theorem plane_counts {p : Player} {l : Line Point} :
    plane.game.counts p l ↔ l.flanks = [] ∧ IsRun 5 l.cells := by
  refine plane_flat.counts_iff.trans ⟨(·.2.2), fun h => ⟨nofun, ?_, h⟩⟩
  obtain ⟨-, _, _, _, _, -, same⟩ := h
  rw [same]
  exact List.forall_mem_map.mpr fun _ _ => trivial

/-- X wins after O's first move at this place. -/
def Refutes (row column : Int) : Prop :=
  plane.game.Reaches true .x (· = [0, 0]) (· = [row, column]) true

theorem Refutes.motion {row column row' column' : Int} (won : Refutes row column) (motion : Motion)
    (fixed : motion.forth [0, 0] = [0, 0]) (moved : motion.forth [row, column] = [row', column']) :
    Refutes row' column' := by
  have := motion.back_forth
  have := motion.forth_back
  refine Simulation.reaches (partner := fun a b => motion.forth a = b) won
    ⟨plane_free, plane_free, by grind, fun l counts live => ?_, fun l counts live => ?_⟩
  · have counts' : plane.game.counts .x ⟨l.cells.map motion.forth, []⟩ :=
      plane_counts.mpr ⟨rfl, motion.forth_keeps _ _ (plane_counts.mp counts).2⟩
    refine ⟨_, counts', List.forall_mem_map.mpr fun a mem => ?_⟩
    have : plane.game.onBoard _ := counts'.2.1 _ (List.mem_map_of_mem mem)
    have := live a mem
    simp only [View.IsEmpty, IsEmpty] at *
    grind
  · have counts' : plane.game.counts .o ⟨l.cells.map motion.back, []⟩ :=
      plane_counts.mpr ⟨rfl, motion.back_keeps _ _ (plane_counts.mp counts).2⟩
    refine ⟨_, counts', List.forall_mem_map.mpr fun a mem => ?_⟩
    have : plane.game.onBoard _ := counts'.2.1 _ (List.mem_map_of_mem mem)
    have := live a mem
    simp only [View.IsEmpty, IsEmpty] at *
    grind

theorem Refutes.transpose {row column : Int} (won : Refutes row column) : Refutes column row :=
  won.motion .transpose rfl rfl

theorem Refutes.reflect {row column : Int} (won : Refutes row column) : Refutes (-row) column :=
  won.motion .reflect rfl rfl

theorem Refutes.of_abs {row column row' column' : Int} (won : Refutes row column)
    (rows : row'.natAbs = row.natAbs) (columns : column'.natAbs = column.natAbs) :
    Refutes row' column' := by
  have half : Refutes row' column := by
    obtain rfl | rfl := Int.natAbs_eq_natAbs_iff.mp rows
    · exact won
    · exact won.reflect
  obtain rfl | rfl := Int.natAbs_eq_natAbs_iff.mp columns
  · exact half
  · exact half.transpose.reflect.transpose

/-- Each reply that is nearer than `distance` is one of the openings, up to symmetry. -/
def answersNearReplies (openings : List (Int × Int)) (distance : Nat) : Bool :=
  (List.range distance).all fun a => (List.range distance).all fun b => a == 0 && b == 0 ||
    openings.any fun (row, column) =>
      row.natAbs == a && column.natAbs == b || row.natAbs == b && column.natAbs == a

def RefutesDistant (distance : Nat) : Prop := ∀ row column : Int, column ≤ -distance →
  Refutes row column

theorem plane_won {openings : List (Int × Int)} {distance : Nat}
    (near : ∀ opening ∈ openings, Refutes opening.1 opening.2) (far : RefutesDistant distance)
    (complete : answersNearReplies openings distance) :
    plane.game.Reaches true .x (fun _ => False) (fun _ => False) true := by
  have far' (row column : Int) (h : distance ≤ column.natAbs) : Refutes row column :=
    (far row (-column.natAbs) (by omega)).of_abs rfl (by omega)
  have all (row column : Int) (other : [row, column] ≠ [0, 0]) : Refutes row column := by
    by_cases distance ≤ column.natAbs
    · exact far' _ _ ‹_›
    by_cases distance ≤ row.natAbs
    · exact (far' _ _ ‹_›).transpose
    simp only [answersNearReplies, List.all_eq_true, List.mem_range, Bool.or_eq_true,
      Bool.and_eq_true, beq_iff_eq, List.any_eq_true] at complete
    obtain origin | ⟨opening, mem, same | same⟩ :=
      complete row.natAbs (by omega) column.natAbs (by omega)
    · simp at other
      omega
    · exact (near opening mem).of_abs same.1.symm same.2.symm
    · exact (near opening mem).transpose.of_abs same.2.symm same.1.symm
  have answer (row column : Int) (other : [row, column] ≠ [0, 0]) : plane.game.Reaches true .x
      (Stones.add (fun _ => False) [0, 0]) (Stones.add (fun _ => False) [row, column]) true :=
    (all row column other).mono plane_free (fun _ => .inl) (by simp [Stones.add])
  have one := answer 0 1 (by decide)
  refine .move (c := [0, 0]) ⟨trivial, id, id⟩
    (.replies (one.mono plane_free (fun _ => id) (fun _ => .inr)).no_line one fun a empty => ?_)
  obtain ⟨row, column, rfl⟩ := plane_onBoard.mp empty.1
  exact answer row column (mt .inl empty.2.1)

end Pencil.Mnk
