import Pencil.Mnk.Theory.MakerBreaker

/-!
O can play tiles that share no cell as separate games, by answering each move within its own tile.
There may be infinitely many tiles.
-/
namespace Pencil.Mnk.Game
variable {A Tile : Type} {g : Game A} {own theirs : Stones A} {toMove : Bool}

/-- Each line that X may still complete lacks a whole gap of some tile. `locate` gives a cell's
tile, and its number there. -/
def HasTileGaps (g : Game A) (locate : A → Tile × Nat) (own theirs : Stones A)
    (gaps : Tile → List Gap) : Prop :=
  ∀ l, g.counts .x l → (∀ a ∈ l.cells, own a ∨ g.IsEmpty own theirs a) →
    ∃ tile, ∃ gap ∈ gaps tile, ∀ c ∈ gap, ∃ a ∈ l.cells, ¬own a ∧ locate a = (tile, c)

/-- If X wins, it wins in the tile where it has just moved, or else by starting in another. -/
theorem HasTileGaps.maker_wins {locate : A → Tile × Nat} {gaps : Tile → List Gap}
    (distinct : ∀ a b, g.onBoard a → g.onBoard b → locate a = locate b → a = b)
    (has : g.HasTileGaps locate own theirs gaps) (won : g.Wins .x own theirs toMove) (last : Tile) :
    MakerWins (gaps last) toMove ∨ ∃ tile, tile ≠ last ∧ MakerWins (gaps tile) true := by
  classical
  induction won generalizing gaps last with
  | line _ hasLine =>
    obtain ⟨l, counts, cells, -⟩ := hasLine
    obtain ⟨tile, gap, mem, lacks⟩ := has l counts fun a h => .inl (cells a h)
    obtain rfl : gap = [] := List.eq_nil_iff_forall_not_mem.mpr (by grind)
    by_cases same : tile = last
    · exact .inl (.filled (same ▸ mem))
    · exact .inr ⟨tile, same, .filled mem⟩
  | move a _ empty _ ih =>
    suffices ∃ tile, MakerWins (gaps tile) true by grind
    have next := ih (last := (locate a).1)
      (gaps := fun tile => if tile = (locate a).1 then afterMaker (gaps tile) (locate a).2
        else gaps tile)
      fun l counts cells => by
        clear ih distinct
        obtain ⟨tile, gap, mem, lacks⟩ := has l counts (by grind [Stones.add, IsEmpty])
        refine ⟨tile, ?_⟩
        by_cases same : tile = (locate a).1 <;> simp only [same, if_true, if_false] at mem ⊢
        · exact exists_afterMaker.mpr ⟨gap, mem, by grind [Stones.add]⟩
        · exact ⟨gap, mem, by grind [Stones.add]⟩
    obtain here | ⟨tile, other, there⟩ := next
    · exact ⟨_, .move (locate a).2 (by simpa using here)⟩
    · exact ⟨tile, by simpa [other] using there⟩
  | @replies own theirs _ some _ ih =>
    refine Classical.or_iff_not_imp_right.mpr fun elsewhere => .replies fun c => ?_
    obtain ⟨d, empty, copies⟩ : ∃ d, g.IsEmpty own theirs d ∧
        ∀ a, g.IsEmpty own theirs a → locate a = (last, c) → a = d := by
      by_cases found : ∃ a, g.IsEmpty own theirs a ∧ locate a = (last, c)
      · obtain ⟨d, empty, here⟩ := found
        exact ⟨d, empty, fun a h there => distinct a d h.1 empty.1 (there.trans here.symm)⟩
      · exact some.imp fun d empty => ⟨empty, fun a h there => (found ⟨a, h, there⟩).elim⟩
    have next := ih d empty (last := last)
      (gaps := fun tile => if tile = last then afterBreaker (gaps tile) c else gaps tile)
      fun l counts cells => by
        clear ih distinct elsewhere
        obtain ⟨tile, gap, mem, lacks⟩ := has l counts (by grind [Stones.add, IsEmpty])
        refine ⟨tile, gap, ?_, lacks⟩
        by_cases same : tile = last <;> simp only [same, if_true, if_false] at mem ⊢
        · exact mem_afterBreaker.mpr ⟨mem, by grind [Stones.add, IsEmpty]⟩
        · exact mem
    obtain here | ⟨tile, other, there⟩ := next
    · simpa using here
    · exact (elsewhere ⟨tile, other, by simpa [other] using there⟩).elim

theorem HasTileGaps.not_wins [Inhabited Tile] {locate : A → Tile × Nat} {gaps : Tile → List Gap}
    (distinct : ∀ a b, g.onBoard a → g.onBoard b → locate a = locate b → a = b)
    (has : g.HasTileGaps locate own theirs gaps) (blocked : ∀ tile, ¬MakerWins (gaps tile) true) :
    ¬g.Wins .x own theirs true := fun won =>
  (has.maker_wins distinct won default).elim (blocked _) fun ⟨tile, _, won⟩ => blocked tile won

end Pencil.Mnk.Game
