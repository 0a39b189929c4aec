// In normal play, a Part is one part of a reduced graph.
//
// In misère play a position's nimber is the least that no option has, except that a finished game
// has 1. A position is then lost just if it has 0. All of it is one Part, except for a spare move.
//
// Trusted: a spare move, the game of just one move, changes that nimber by exclusive or with 1.
#include "check/tactics/graph_game.hpp"

#include <algorithm>
#include <mutex>

#include "check/common/canonical_trees.hpp"
#include "check/tactics/graph.hpp"
#include "core/text/bytes.hpp"

namespace pencil::check::tactics {

namespace {

class NormalGraphs : public ImpartialGame {
 public:
  explicit NormalGraphs(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] Sum read(std::string_view position) const override {
    return parts_of(Graph::read(position, rules_));
  }
  [[nodiscard]] std::string print(const Part& part) const override { return graph_of(part).text(); }

  bool any_option(const Part& part, StepContext& context, const Visit& visit) const override {
    return graph_of(part).any_option([&](const Graph& left) {
      context.spend(8 * part.size());
      return visit(parts_of(left));
    });
  }
  [[nodiscard]] Sum after(const std::string& position, const std::string& move) const override {
    return parts_of(Graph::read(position, rules_).after(move));
  }

  [[nodiscard]] std::optional<Nimber> evident_nimber(const Part& part) const override {
    if (Graph::squares_in(part) == 1) return 1;
    return Graph::is_mirrored(part) ? std::optional<Nimber>(0) : std::nullopt;
  }

 protected:
  static Sum parts_of(const Graph& graph) {
    Sum parts;
    graph.add_parts(parts);
    return parts;
  }
  [[nodiscard]] Graph graph_of(std::string_view part) const { return Graph::decode(part, rules_); }

  Ruleset rules_;
};

class MisereGraphs final : public NormalGraphs {
 public:
  MisereGraphs(const Ruleset& rules, int small_squares, Budget& budget)
      : NormalGraphs(rules),
        small_squares_(small_squares),
        parts_(rules),
        budget_(budget),
        trees_(budget) {}

  bool record_lemma(WordReader& step, StepContext& context) override {
    if (!step.accept("tree")) return false;
    trees_.define(step, context);
    return true;
  }

  [[nodiscard]] Sum read(std::string_view text) const override {
    const Written written = read_terms(text);
    return simplified(written.trees, written.board ? parts_of(*written.board) : Sum());
  }

  [[nodiscard]] std::string print(const Part& part) const override {
    if (part.empty()) return "a spare move";
    const auto [trees, large] = decode(part);
    std::vector<std::string> terms;
    for (const Part& one : large) terms.push_back(parts_.print(one));
    for (const Tree tree : trees) terms.push_back(trees_.name_of(tree));
    return join(terms, "+");
  }

  bool any_option(const Part& part, StepContext& context, const Visit& visit) const override {
    if (part.empty()) return visit({});
    const auto [trees, large] = decode(part);
    for (std::size_t at = 0; at < trees.size(); ++at) {
      std::vector<Tree> changed = trees;
      for (const Tree option : options_of(trees[at])) {
        context.spend(part.size());
        changed[at] = option;
        if (visit(simplified(changed, large))) return true;
      }
    }
    for (std::size_t at = 0; at < large.size(); ++at) {
      const Visit with_rest = [&, &trees = trees, &large = large](Sum left) {
        left.insert(left.end(), large.begin(), large.begin() + at);
        left.insert(left.end(), large.begin() + at + 1, large.end());
        return visit(simplified(trees, std::move(left)));
      };
      if (parts_.any_option(large[at], context, with_rest)) return true;
    }
    return false;
  }

  // A move in a tree is written as the tree and its option, as in `#7-#4`.
  [[nodiscard]] Sum after(const std::string& position, const std::string& move) const override {
    Written written = read_terms(position);
    if (!move.starts_with('#')) {
      require(written.board.has_value(), "its move is not legal");
      return simplified(written.trees, parts_of(written.board->after(move)));
    }
    const std::vector<std::string_view> names = split(move, '-');
    const auto moved = std::ranges::find(written.trees, trees_.named(names.front()));
    require(names.size() == 2 && moved != written.trees.end() &&
                std::ranges::count(options_of(*moved), trees_.named(names.back())) > 0,
            "its move is not legal");
    *moved = trees_.named(names.back());
    return simplified(written.trees, written.board ? parts_of(*written.board) : Sum());
  }

  // The empty Part stands for a spare move.
  [[nodiscard]] std::optional<Nimber> evident_nimber(const Part& part) const override {
    return part.empty() ? std::optional<Nimber>(1) : std::nullopt;
  }

 private:
  using Tree = CanonicalTrees::Tree;

  struct Written {
    std::optional<Graph> board;
    std::vector<Tree> trees;
  };

  [[nodiscard]] Written read_terms(std::string_view text) const {
    Written written;
    for (const std::string_view term : split(text, '+')) {
      require(term.starts_with('#') || !written.board, "a position has only one board");
      term.starts_with('#') ? written.trees.push_back(trees_.named(term))
                            : void(written.board = Graph::read(term, rules_));
    }
    require(written.trees.size() <= 128, "a position has more than 128 trees");
    return written;
  }

  [[nodiscard]] std::vector<Tree> options_of(Tree tree) const {
    const std::scoped_lock lock(mutex_);
    return trees_.options(tree);
  }

  [[nodiscard]] Sum simplified(std::vector<Tree> trees, Sum parts) const {
    const auto small = std::partition(parts.begin(), parts.end(), [&](const Part& part) {
      return Graph::squares_in(part) > small_squares_;
    });
    bool has_spare_move = false;
    if (small != parts.end() || !trees.empty()) {
      StepContext context(0, budget_.monitor);
      const std::scoped_lock lock(mutex_);
      for (auto part = small; part != parts.end(); ++part)
        trees.push_back(trees_.of_part(*part, parts_, context));
      has_spare_move = trees_.take_out_spare_moves(trees, context);
    }
    parts.erase(small, parts.end());
    if (parts.empty() && trees.empty()) return has_spare_move ? Sum() : Sum(1);
    std::ranges::sort(parts);
    std::ranges::sort(trees);
    Sum sum(has_spare_move ? 2 : 1);
    put_number(trees.size(), sum[0]);
    for (const Tree tree : trees) put_number(tree, sum[0]);
    for (const Part& part : parts) put_text(part, sum[0]);
    return sum;
  }

  static std::pair<std::vector<Tree>, Sum> decode(const Part& part) {
    ByteReader reader(part);
    std::vector<Tree> trees(reader.number());
    for (Tree& tree : trees) tree = reader.number();
    Sum large;
    while (!reader.done()) large.emplace_back(reader.text());
    return {trees, large};
  }

  int small_squares_;
  NormalGraphs parts_;
  Budget& budget_;
  mutable std::mutex mutex_;
  mutable CanonicalTrees trees_;
};

}  // namespace

std::unique_ptr<ImpartialGame> make_graph_game(WordReader& step, const Ruleset& rules,
                                               Budget& budget) {
  require(rules.shortest <= 2 && rules.longest >= 2, "graphs need runs of two squares");
  if (!rules.misere) return std::make_unique<NormalGraphs>(rules);
  step.expect("trees");
  return std::make_unique<MisereGraphs>(rules, read_number(step.next(), 1, 16), budget);
}

}  // namespace pencil::check::tactics
