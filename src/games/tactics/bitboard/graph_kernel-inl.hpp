// The stages of listing a graph's options, on either kind of lane. Highway includes this file once
// for each instruction set.
#if defined(PENCIL_TACTICS_GRAPH_KERNEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PENCIL_TACTICS_GRAPH_KERNEL_INL
#undef PENCIL_TACTICS_GRAPH_KERNEL_INL
#else
#define PENCIL_TACTICS_GRAPH_KERNEL_INL
#endif

#include <algorithm>
#include <array>
#include <vector>

#include "games/tactics/bitboard/lanes-inl.hpp"
#include "games/tactics/bitboard/option_lister.hpp"
#include "pencil/detail/hash.hpp"

HWY_BEFORE_NAMESPACE();
namespace pencil::tactics::HWY_NAMESPACE {

template <class Lanes>
class GraphKernel : Lanes {
 public:
  GraphKernel(const GraphRules& rules, const SearchWeights& weights)
      : rules_(rules), weights_(weights), columns_(rules.columns) {
    constexpr int kBits = 8 * sizeof(Word);
    for (int at = 0; at < kBits / columns_ * columns_; ++at) {
      const int column = at % columns_;
      if (column < columns_ - 1) has_right_ |= Word{1} << at;
      if (column > 0) turned_has_right_ |= Word{1} << (kBits - 1 - at);
      if ((column + at / columns_) % 2 == 0) black_ |= Word{1} << at;
      in_column_[column] |= Word{1} << at;
    }
  }

  // The graph's first `offset` squares, which are whole rows, must be filled.
  void run(const Graph& graph, int offset, bool makes_moves, GraphOptions& options) {
    const auto squares = static_cast<Word>(graph.squares >> offset);
    const auto loops = static_cast<Word>(graph.loops >> offset);
    make_room(
        count(squares) * std::min(2 * rules_.rules.longest, columns_ + kMaxSquares / columns_) + 1);
    size_ = 0;
    makes_moves ? make_moves(squares, loops) : add(squares, loops, 0);
    options.moves.resize(size_);
    options.heaps.resize(size_);
    reduce_all();
    for (std::size_t at = 0; at < size_; ++at) {
      options.moves[at] = moves_[at];
      options.heaps[at] = count(scratch_[at]) % 2;
      owners_[at] = static_cast<std::uint16_t>(at);
    }
    for (std::size_t at = 0; offset != 0 && at < size_; ++at) options.moves[at] <<= offset;
    split_all();
    orient_all();
    hash_all();
    describe_parts(options.parts);
  }

 private:
  using Word = typename Lanes::Word;
  using Sets = typename Lanes::Sets;
  using Lanes::all, Lanes::count, Lanes::down, Lanes::kCount, Lanes::load, Lanes::store, Lanes::up,
      Lanes::without;

  // A graph, moved so that its first square is square 0. Its rows may then wrap, so `across` says
  // which squares are joined to the next.
  struct Image {
    Sets squares;
    Sets loops;
    Sets across;
  };

  static constexpr Word kTurns = 1;
  static constexpr Word kReflects = 2;

  void make_room(std::size_t items) {
    if (items + kCount <= owners_.size()) return;
    owners_.resize(2 * items + kCount);
    for (auto* words :
         {&squares_, &loops_, &moves_, &scratch_, &image_squares_, &image_loops_, &image_across_})
      words->resize(owners_.size());
  }

  HWY_INLINE void add(Word squares, Word loops, Word move) {
    squares_[size_] = squares & ~move;
    loops_[size_] = loops & ~move;
    moves_[size_++] = move;
  }

  void make_moves(Word squares, Word loops) {
    const auto add_each = [&](Word starts, Word run) HWY_ATTR {
      for (; starts != 0; starts &= starts - 1) add(squares, loops, run << Lanes::lowest(starts));
    };
    // Keys do not merge transposed graphs. On an empty square board, where that would double the
    // work, each move down is left out as the transpose of a move across.
    const bool is_square =
        squares == first_squares(columns_ * columns_) && (loops == 0 || loops == squares);
    for (const bool is_across : {true, false}) {
      if (!is_across && is_square) break;
      const int step = is_across ? 1 : columns_;
      const Word pairs = squares & squares >> step & (is_across ? has_right_ : ~Word{0});
      Word run = 1;
      Word starts = pairs;
      for (int length = 2; length <= rules_.rules.longest && starts != 0; ++length) {
        run |= run << step;
        add_each(starts, run);
        starts = pairs & starts >> step;
      }
    }
    add_each(loops, 1);
  }

  [[nodiscard]] HWY_INLINE Sets neighbours(Sets sets) const {
    const Sets has_right = all(has_right_);
    return up(sets & has_right, 1) | (down(sets, 1) & has_right) | up(sets, columns_) |
           down(sets, columns_);
  }

  // A square without a loop gives loops to its neighbours in two cases. If it has one neighbour,
  // filling both is the same as filling that neighbour alone. If it has two, and the fourth square
  // of their block has just the same two, then each of them always has one of the pair left to be
  // filled with. Where two such squares are adjacent, only the black one acts.
  [[nodiscard]] HWY_INLINE Sets with_new_loops(Sets squares, Sets loops) const {
    const Sets right = down(squares, 1) & all(has_right_);
    const Sets left = up(squares & all(has_right_), 1);
    const Sets below = down(squares, columns_);
    const Sets above = up(squares, columns_);
    const Sets plain = without(squares, loops);
    const Sets turns = without(without(plain, left & right), above & below);
    const Sets top_left = turns & right & below;
    const Sets top_right = turns & left & below;
    const Sets falling = top_left & down(turns & left & above, columns_ + 1);
    const Sets rising = top_right & down(turns & right & above, columns_ - 1);
    const Sets givers = without(turns, (left | right) & (above | below)) | falling | rising;
    loops = loops | (neighbours(givers & all(black_)) & squares);
    return loops | (neighbours(without(givers, loops | all(black_))) & squares);
  }

  // Leaves the lone squares with loops in `scratch_`.
  void reduce_all() {
    const bool is_cram = rules_.is_cram();
    for (std::size_t at = 0; at < size_; at += kCount) {
      Sets squares = load(&squares_[at]);
      Sets loops = load(&loops_[at]);
      if (is_cram) {
        loops = with_new_loops(squares, loops);
        // A square is useless if all its neighbours can be filled without it.
        squares = squares & (loops | neighbours(without(squares, loops)));
      }
      const Sets joined = neighbours(squares);
      store(squares & joined, &squares_[at]);
      store(loops, &loops_[at]);
      store(without(loops, joined), &scratch_[at]);
    }
  }

  // Cuts each graph down to the part of its first square, and appends the rest as another graph.
  void split_all() {
    for (std::size_t begin = 0; begin < size_;) {
      const std::size_t end = size_;
      make_room(2 * end - begin);
      for (std::size_t at = begin; at < end; at += kCount) {
        const Sets squares = load(&squares_[at]);
        Sets part = Lanes::first_square(squares);
        for (Sets before = all(0); !Lanes::are_equal(part, before);) {
          for (int round = 0; round < 4; ++round) {
            before = part;
            part = (part | neighbours(part)) & squares;
          }
        }
        store(part, &squares_[at]);
        store(squares ^ part, &scratch_[at]);
      }
      for (std::size_t at = begin; at < end; ++at) {
        squares_[size_] = scratch_[at];
        loops_[size_] = loops_[at];
        owners_[size_] = owners_[at];
        size_ += scratch_[at] != 0 ? 1 : 0;
      }
      begin = end;
    }
  }

  [[nodiscard]] HWY_INLINE Sets flipped(Sets sets) const {
    Sets image = columns_ % 2 == 1 ? sets & all(in_column_[columns_ / 2]) : all(0);
    for (int column = 0; column < columns_ / 2; ++column) {
      const int by = columns_ - 1 - 2 * column;
      const Sets mask = all(in_column_[column]);
      image = image | up(sets & mask, by) | (down(sets, by) & mask);
    }
    return image;
  }

  static HWY_INLINE Image image_of(Sets squares, Sets loops, Word has_right) {
    const Sets first = Lanes::first_index(squares);
    return {Lanes::down_each(squares, first), Lanes::down_each(loops, first),
            Lanes::down_each(squares & down(squares, 1) & all(has_right), first)};
  }

  // Any order that depends only on the images will do. A tie can cost a transposition, but cannot
  // make two different graphs equal.
  static HWY_INLINE Image lesser(const Image& one, const Image& other) {
    const Sets left = one.squares ^ down(one.loops, 3) ^ down(one.across, 7);
    const Sets right = other.squares ^ down(other.loops, 3) ^ down(other.across, 7);
    return {Lanes::if_less(left, right, one.squares, other.squares),
            Lanes::if_less(left, right, one.loops, other.loops),
            Lanes::if_less(left, right, one.across, other.across)};
  }

  // Returns `flag` in the lanes where the images are equal.
  static HWY_INLINE Sets if_equal(const Image& one, const Image& other, Word flag) {
    const Sets difference =
        (one.squares ^ other.squares) | (one.loops ^ other.loops) | (one.across ^ other.across);
    return Lanes::if_less(difference, all(1), all(flag), all(0));
  }

  // Finds each part's least reflection, and leaves its symmetries in `scratch_`.
  void orient_all() {
    for (std::size_t at = 0; at < size_; at += kCount) {
      const Sets squares = load(&squares_[at]);
      const Sets loops = load(&loops_[at]) & squares;
      const Sets flipped_squares = flipped(squares);
      const Sets flipped_loops = flipped(loops);
      const Image plain = image_of(squares, loops, has_right_);
      const Image turned =
          image_of(Lanes::reverse(squares), Lanes::reverse(loops), turned_has_right_);
      const Image sideways = image_of(flipped_squares, flipped_loops, has_right_);
      const Image upside_down = image_of(Lanes::reverse(flipped_squares),
                                         Lanes::reverse(flipped_loops), turned_has_right_);
      const Image least = lesser(lesser(plain, turned), lesser(sideways, upside_down));
      store(least.squares, &image_squares_[at]);
      store(least.loops, &image_loops_[at]);
      store(least.across, &image_across_[at]);
      store(if_equal(plain, turned, kTurns) | if_equal(plain, sideways, kReflects) |
                if_equal(plain, upside_down, kReflects),
            &scratch_[at]);
    }
  }

  // All 128 bits of the result depend on all three words.
  static HWY_INLINE GraphKey mixed(GraphKey key, std::uint64_t squares, std::uint64_t loops,
                                   std::uint64_t across) {
    const std::uint64_t first = detail::mix(key.low + squares);
    const std::uint64_t second = detail::mix(key.high + first + loops);
    const std::uint64_t high = detail::mix(first + detail::mix(second + across));
    return {detail::mix(second + high), high};
  }

  // Replaces the loops and edges of each image by the two words of its key. The compiler turns this
  // loop into vector code.
  void hash_all() {
    const GraphKey seed{detail::mix(columns_), 0};
    const std::size_t size = (size_ + kCount - 1) / kCount * kCount;
    const Word* HWY_RESTRICT squares = image_squares_.data();
    Word* HWY_RESTRICT loops = image_loops_.data();
    Word* HWY_RESTRICT across = image_across_.data();
    for (std::size_t at = 0; at < size; ++at) {
      GraphKey key = mixed(seed, squares[at], loops[at], across[at]);
      if constexpr (sizeof(Word) > 8) {
        if (squares[at] >> 64U != 0)
          key = mixed(key, squares[at] >> 64U, loops[at] >> 64U, across[at] >> 64U);
      }
      loops[at] = key.low;
      across[at] = key.high;
    }
  }

  void describe_parts(std::vector<GraphPart>& parts) const {
    parts.resize(size_);
    GraphPart* part = parts.data();
    const SearchWeights weights = weights_;
    for (std::size_t at = 0; at < size_; ++at) {
      const Word squares = squares_[at];
      const Word loops = loops_[at] & squares;
      const Word across = squares & squares >> 1U & has_right_;
      const Word downward = squares & squares >> columns_;
      const int size = count(squares);
      const int edges = count(across) + count(downward);
      const int blocks = count(across & across >> columns_);
      const int inner = count(across & across << 1U & downward & downward << columns_);
      const auto symmetries = static_cast<int>(scratch_[at]);
      part->key = {static_cast<std::uint64_t>(image_loops_[at]),
                   static_cast<std::uint64_t>(image_across_[at])};
      part->effort =
          weights.square * size + weights.loop * count(loops) + weights.edge * edges +
          weights.block * blocks + weights.inner * inner +
          size * (weights.turns * (symmetries & 1) + weights.reflects * (symmetries / 2));
      part->option = owners_[at];
      part->size = static_cast<std::uint8_t>(size);
      // A half turn fixes a square or an edge just if there is an odd number of them.
      part->is_mirrored = (symmetries & ~(size | edges) & 1) != 0;
      part->graph.squares = squares;
      part->graph.loops = loops;
      part += size != 0 ? 1 : 0;
    }
    parts.resize(part - parts.data());
  }

  GraphRules rules_;
  SearchWeights weights_;
  int columns_;
  Word has_right_ = 0;
  Word turned_has_right_ = 0;  // The same, once the bits are reversed.
  Word black_ = 0;
  std::array<Word, 11> in_column_{};  // The shorter side of 128 squares is at most 11.

  // These have an item for each option, and then one for each further part.
  std::size_t size_ = 0;
  std::vector<std::uint16_t> owners_;
  std::vector<Word> squares_;
  std::vector<Word> loops_;
  std::vector<Word> moves_;
  std::vector<Word> scratch_;
  std::vector<Word> image_squares_;
  std::vector<Word> image_loops_;
  std::vector<Word> image_across_;
};

}  // namespace pencil::tactics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
