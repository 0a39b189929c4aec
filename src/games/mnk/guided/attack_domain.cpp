// Expands and proves the positions of the guided search for attacks, and reuses proofs by their
// zones.
#include "games/mnk/guided/attack_domain.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/fast_math.hpp"

namespace pencil::mnk {

namespace {

// The proof id of a frame that is proved, but has no entry in the ZoneProofTable.
constexpr std::uint32_t kUnrecorded = CostEntry::kMaxProofId;
// Symmetry is used while the winner has at most this many stones. Later, images are seldom met.
constexpr int kSymmetricStones = 4;
constexpr int kMinRepliesForPass = 6;  // A null move is not worth trying for fewer open replies.
// The most moves that a threat-space search may try for the winner, and for the loser. A separate,
// deeper search by threats at each expensive position takes 40% more nodes on hard openings.
constexpr int kThreatMoves = 48;
constexpr int kCounterMoves = 12;
constexpr int kSurveyMoves = 24;  // The same for the search whose findings the network is given.
// A hint is tried before the network is asked, if its proof has at most this many steps.
constexpr float kMaxGuessSize = 64;
// After a threat that is expected to cost less than this, the network is not worth its time on the
// first visit, and each reply gets the same cost.
constexpr float kCheapEstimate = 16;
constexpr float kCheapReplyCost = 2;
// This scales the cost of a reply on the border, so that it is tried before the inner cells that
// its proof will refute too.
constexpr float kBorderFactor = 4;
// Costs are raised once the winner has made more moves than this since the root.
constexpr int kUncrowdedMoves = 20;
// The network overlooks many long threat sequences, so log2 of its estimate is scaled down by these
// factors. Trusting it in full takes over twice the nodes on hard openings.
constexpr float kTrustForMoves = 0.8F;
constexpr float kTrustAfterPass = 0.7F;
// The values of SearchFrame::reply_share after a quiet move and after a threat.
constexpr float kQuietShare = 0.3F;
constexpr float kThreatShare = 0.8F;
// These lower log2 of a move's cost. A hint won a similar position, and a killer move won the last
// position in which the winner had the same stones.
constexpr float kHintBonus = 3;
constexpr float kKillerBonus = 1.5F;
// This scales the cost of a reply for which a similar position has been proved.
constexpr float kHintedShare = 0.25F;

Board with_winner_as_x(Board board, Side winner) {
  if (winner == kO) std::swap(board.stones[kX], board.stones[kO]);
  return board;
}

// A zone's slack is the number of extra stones that it allows anywhere on the board.
template <int Words>
int slack_of(const AttackZone<Words>& zone) {
  int slack = 0;
  while (zone.orders[slack] != zone.orders.back()) ++slack;
  return slack;
}

}  // namespace

template <int Words>
AttackDomain<Words>::AttackDomain(const AttackSetting<Words>& setting, const Board& board,
                                  Side winner, const CostNets& nets, ZoneProofTable<Words>& proofs,
                                  CostTable& table, AttackMode mode)
    : setting_(setting),
      board_(setting.search_board(with_winner_as_x(board, winner), kX)),
      winner_(winner),
      winner_starts_(board.mover() == winner || setting.far_stones > 0),
      root_stones_(board.stones[winner].count()),
      threats_(board_),
      encoder_(board_),
      nets_(nets),
      proofs_(proofs),
      table_(table),
      mode_(mode) {}

template <int Words>
typename AttackDomain<Words>::Frame AttackDomain<Words>::root() const {
  Frame frame;
  frame.winner_to_move = winner_starts_;
  frame.passes = setting_.far_stones;
  frame.is_quiet = true;
  return frame;
}

template <int Words>
ProofEdge AttackDomain<Words>::edge_to(const Frame& root) {
  return root.winner_to_move ? root.edge : ProofEdge{add_proof(root, kNoCell, kNoCell)};
}

template <int Words>
void AttackDomain<Words>::make_move(const Frame& frame, Cell move, Frame& next) {
  if (move != kNoCell) board_.place(mover(frame), move);
  next.winner_to_move = !frame.winner_to_move;
  next.reply = move;
  next.passes = frame.passes + (move == kNoCell ? 1 : 0);
  next.is_quiet = frame.is_quiet;
}

template <int Words>
void AttackDomain<Words>::undo_move(const Frame& frame, Cell move) {
  if (move != kNoCell) board_.remove(mover(frame), move);
}

template <int Words>
void AttackDomain<Words>::look_up(Frame& frame, const CostEntry& entry) {
  const Id proof_id = entry.proof_id;
  frame.hint = {};
  if (!frame.winner_to_move) {
    frame.is_quiet = false;  // `expand_loser` sets it.
    return;
  }
  std::optional<Match> match;
  if (proofs_.has(proof_id) && proofs_[proof_id].own == board_.stones(kX)) {
    if (const auto zone = proofs_[proof_id].zone.after_extra_stones(board_.stones(kO)))
      match = {proof_id, *zone};
    if (match && !setting_.allows_far_stones(match->zone, frame.passes)) match.reset();
  }
  if (!match && mode_ != AttackMode::training) {
    list_images();
    match = find_match(frame, frame.reply, frame.hint);
    if (!match && frame.passes == 0) match = find_stored();
  }
  if (!match) return;
  const ZoneProof<Words>& proof = proofs_[match->id];
  if (mode_ == AttackMode::certifying && !proof.is_complete) {
    frame.is_known_win = true;
    frame.hint = {proof.move, proof.size};
    return;
  }
  frame.proof_id = match->id;
  frame.edge = {match->id};
  frame.proof_size = proof.size;
  frame.zone = match->zone;
}

template <int Words>
AttackZone<Words> AttackDomain<Words>::threat_zone(const Set& cells) const {
  return setting_.fitted(Zone::guarded(cells, board_, kO), board_.empty());
}

template <int Words>
std::optional<typename AttackDomain<Words>::Refutation> AttackDomain<Words>::find_threat_win(
    Cell block, int passes) {
  const bool is_root = board_.stones(kX).count() == root_stones_;
  if (!threats_.wins(kX, threat_lines_[kX], block, is_root ? kRootThreatMoves : kThreatMoves))
    return std::nullopt;
  threats_.trim(block);
  Refutation found{{}, threats_.template zone<Zone::kOrders>(block), 1, {}};
  if (threats_.moves().size() > ProofEdge::kMaxThreats) return std::nullopt;
  found.zone = setting_.fitted(found.zone, board_.empty());
  if (!setting_.allows_far_stones(found.zone, passes)) return std::nullopt;
  for (const Cell cell : threats_.moves()) found.edge.threats[found.edge.count++] = cell;
  return found;
}

template <int Words>
void AttackDomain<Words>::expand(Frame& frame, bool is_new) {
  frame.winner_to_move ? expand_winner(frame, is_new) : expand_loser(frame, is_new);
}

template <int Words>
void AttackDomain<Words>::expand_winner(Frame& frame, bool is_new) {
  const Set wins = winning_cells(kX);
  const Set blocks = winning_cells(kO);
  std::optional<Refutation> found;
  if (wins.any()) {
    found = {{}, threat_zone(Set::of(wins.first())), 1, {}};
    found->edge.threats[0] = wins.first();
    if (!setting_.allows_far_stones(found->zone, frame.passes)) return;
  } else if (blocks.several() || blocks.meets(setting_.border)) {
    return;
  } else if (is_new) {
    found = find_threat_win(blocks.first(), frame.passes);
  }
  if (found) {
    frame.proof_id = kUnrecorded;
    frame.proof_size = found->size;
    frame.zone = found->zone;
    frame.edge = found->edge;
  } else if (frame.is_known_win || blocks.any() || board_.empty() == board_.tables().cells) {
    frame.is_forced = true;
    const Cell centre = board_.lines().shape().centre();
    frame.options.push_back({frame.is_known_win ? frame.hint.move
                             : blocks.any()     ? blocks.first()
                                                : centre,
                             1});
  } else if (is_new && frame.hint.move != kNoCell && frame.hint.size <= kMaxGuessSize) {
    frame.guess = {frame.hint.move, frame.hint.size};
  } else {
    list_options(frame);
  }
}

template <int Words>
void AttackDomain<Words>::expand_loser(Frame& frame, bool is_new) {
  frame.refutations.clear();
  frame.has_passed = false;
  frame.zone = {};
  if (winning_cells(kO).any() || board_.empty().none()) return;
  if (const Set wins = winning_cells(kX); wins.any()) {
    // The loser must block, and cannot block two threats with one stone.
    frame.zone = threat_zone(wins);
    if (!setting_.allows_far_stones(frame.zone, frame.passes)) return;
    frame.open = frame.all_replies = wins.several() ? Set() : wins;
    if (frame.open.none()) return finish_proof(frame);
    frame.is_forced = true;
    frame.options.push_back({wins.first(), 1});
    return;
  }
  if (is_new && threats_.wins(kO, threat_lines_[kO], kNoCell, kCounterMoves)) return;
  frame.open = frame.all_replies = board_.empty();
  const std::optional<Refutation> pass = find_threat_win(kNoCell, frame.passes + 1);
  if (!pass && needs_threats(frame)) return;
  frame.is_quiet = !pass;
  frame.reply_share = frame.is_quiet ? kQuietShare : kThreatShare;
  if (pass) add_refutation(frame, kNoCell, *pass);
  Set hinted;
  if (mode_ != AttackMode::training) refute_by_known_proofs(frame, hinted);
  if (frame.open.none()) return finish_proof(frame);
  list_replies(frame, is_new);
  for (Option& option : frame.options) {
    if (option.move != kNoCell && hinted.has(option.move)) option.cost *= kHintedShare;
  }
}

template <int Words>
void AttackDomain<Words>::list_replies(Frame& frame, bool is_new) {
  const bool is_cheap =
      frame.is_guessed || (frame.estimate < kCheapEstimate && mode_ != AttackMode::training);
  if (is_new && !frame.is_quiet && is_cheap) {
    frame.open.for_each([&](Cell reply) { frame.options.push_back({reply, kCheapReplyCost}); });
  } else {
    list_options(frame);
  }
  // One null move stands for all the replies on a border.
  const auto is_on_border = [&](const Option& option) { return setting_.border.has(option.move); };
  const auto far = std::ranges::find_if(frame.options, is_on_border);
  if (far == frame.options.end()) return;
  const Option pass{kNoCell, far->cost * kBorderFactor};
  std::erase_if(frame.options, is_on_border);
  frame.options.push_back(pass);
}

template <int Words>
const AttackEncoder<Words>& AttackDomain<Words>::encode(const Frame& frame) {
  Set moves;
  if (!frame.options.empty()) {
    for (const Option& option : frame.options) moves.add(option.move);
  } else if (!frame.winner_to_move) {
    moves = frame.open;
  } else if (needs_threats(frame)) {
    board_.for_each_line(kX, 3, [&](LineIndex line, std::uint32_t) { moves |= board_.gaps(line); });
  } else {
    moves = board_.empty() - setting_.border;
  }
  winning_cells(kX);
  const auto survey = threats_.survey(kX, threat_lines_[kX], kSurveyMoves);
  scored_moves_ = encoder_.encode(moves, survey, !frame.winner_to_move);
  if (!frame.winner_to_move) scored_moves_ = moves;
  return encoder_;
}

// Lists the options with the network's raw scores. Those are cached, because the search often
// returns to a position that it has just left.
template <int Words>
void AttackDomain<Words>::score_options(Frame& frame) {
  CachedScores& cached = score_cache_[detail::mix(key(frame)) % score_cache_.size()];
  const bool is_cached =
      cached.key == key(frame) && (frame.winner_to_move || frame.open.within(cached.replies));
  if (is_cached && mode_ != AttackMode::training) {
    std::ranges::copy_if(
        cached.options, std::back_inserter(frame.options),
        [&](const Option& option) { return frame.winner_to_move || frame.open.has(option.move); });
    return;
  }
  const auto scores = evaluator_.scores(nets_[mover(frame)], encode(frame).graph());
  scored_moves_.for_each([&](Cell cell) {
    frame.options.push_back({cell, scores[encoder_.vertex(cell)]});
  });
  mark_symmetric_options(frame);
  if (frame.winner_to_move) keep_cheapest(frame.options, mode_ == AttackMode::training);
  cached.key = key(frame);
  cached.replies = frame.open;
  cached.options = frame.options;
}

// Lists the options, with costs from the network's scores, the hint and the killer move.
template <int Words>
void AttackDomain<Words>::list_options(Frame& frame) {
  score_options(frame);
  Cell killer = kNoCell;
  if (frame.winner_to_move) {
    if (const auto last = table_.find(hash_of(board_.stones(kX)))) killer = last->move;
  }
  const float trust = mode_ == AttackMode::training ? 1
                      : needs_threats(frame)        ? kTrustAfterPass
                      : frame.winner_to_move        ? kTrustForMoves
                                                    : 1;
  // The network has seen few crowded boards, so the search is steered away from them.
  const float crowding =
      static_cast<float>(std::max(board_.stones(kX).count() - root_stones_ - kUncrowdedMoves, 0)) /
      2;
  for (Option& option : frame.options) {
    const float log2_cost =
        std::min(CostNet::log2_cost_of(option.cost) * trust + crowding, kMaxLog2Cost);
    option.cost = fast_exp2(log2_cost - (option.move == frame.hint.move ? kHintBonus
                                         : option.move == killer        ? kKillerBonus
                                                                        : 0));
  }
  if (frame.winner_to_move && frame.passes == 0 && engine_monitor_ != nullptr)
    consult_engine(frame);
}

template <int Words>
void AttackDomain<Words>::consult_engine(Frame& frame) {
  const auto known = table_.find(key(frame));
  if (!known || known->work < SecondOpinion::kMinWork) return;
  if (!engine_) engine_.emplace(setting_.rules, table_, *engine_monitor_);
  Board board(board_.tables().geometry);
  for (const Side side : {kX, kO})
    board_.stones(side).for_each([&](Cell cell) { board.stones[side].add(cell); });
  const std::optional<Opinion> opinion = engine_->on(board, key(frame), known->work);
  if (!opinion) return;
  frame.doubt = opinion->doubt;
  auto option = std::ranges::find(frame.options, opinion->move, &Option::move);
  if (option == frame.options.end())
    option = frame.options.insert(option, {opinion->move, known->work});
  option->preference = opinion->preference;
}

// Marks each option that a symmetry of the position maps to a lower cell. Unlike `mark_duplicates`,
// this needs no keys under symmetry, which this search does not compute.
template <int Words>
void AttackDomain<Words>::mark_symmetric_options(Frame& frame) const {
  for (const Permutation& images : symmetries().subspan(1)) {
    if (permuted(board_.stones(kX), images) != board_.stones(kX) ||
        permuted(board_.stones(kO), images) != board_.stones(kO))
      continue;
    for (Option& option : frame.options) option.is_duplicate |= images[option.move] < option.move;
  }
}

// With a border, the null move is an option like any other reply.
template <int Words>
bool AttackDomain<Words>::wants_pass(Frame& frame) const {
  if (frame.winner_to_move || frame.options.empty() || setting_.border.any()) return false;
  return frame.is_quiet && !frame.refutations.empty() && !std::exchange(frame.has_passed, true) &&
         frame.open.count() >= kMinRepliesForPass;
}

template <int Words>
void AttackDomain<Words>::add_child_proof(Frame& frame, Cell move, const Frame& next) {
  if (!frame.winner_to_move) {
    add_refutation(frame, move, {{}, next.zone, next.proof_size, next.edge});
    if (frame.open.none()) finish_proof(frame);
    return;
  }
  frame.proof_id = add_proof(next, move, frame.reply);
  frame.edge = {frame.proof_id};
  frame.proof_size = proofs_[frame.proof_id].size;
  frame.zone = proofs_[frame.proof_id].zone;
  // The killer move is kept in the cost table, under the hash of the winner's stones alone.
  if (mode_ != AttackMode::training)
    table_.store(hash_of(board_.stones(kX)), {0, frame.proof_size, move});
}

// Records a proof after `reply`, or after a null move if that is kNoCell. The loser also loses with
// an extra stone outside the proof's zone, so every reply there is refuted too. That uses up one
// order of the zone, which is not worthwhile for the few replies to a threat.
template <int Words>
void AttackDomain<Words>::add_refutation(Frame& frame, Cell reply, Refutation found) const {
  found.edge.reply = static_cast<std::int16_t>(reply);
  found.replies = reply == kNoCell ? Set() : Set::of(reply);
  if (!setting_.allows_far_stones(found.zone, frame.passes)) return;
  const Set outside = frame.all_replies - found.zone.orders[0];
  if ((outside - found.replies).meets(frame.open) &&
      setting_.allows_far_stones(found.zone, frame.passes + 1) &&
      (frame.is_quiet || found.edge.proof == 0 || setting_.rules.weak)) {
    found.replies |= outside;
    found.zone = found.zone.shifted();
  }
  if (!found.replies.meets(frame.open)) return;
  frame.open -= found.replies;
  frame.proof_size += found.size;
  frame.refutations.push_back(found);
}

// Proves a frame whose replies are all refuted. It drops the refutations that others have made
// redundant, starting with the largest.
template <int Words>
void AttackDomain<Words>::finish_proof(Frame& frame) const {
  std::vector<Refutation>& refutations = frame.refutations;
  std::ranges::sort(refutations, std::greater{}, &Refutation::size);
  std::vector<Set> later(refutations.size() + 1);
  for (std::size_t at = refutations.size(); at-- > 0;)
    later[at] = later[at + 1] | refutations[at].replies;
  Set refuted;
  std::size_t kept = 0;
  frame.proof_size = 1;
  for (std::size_t at = 0; at < refutations.size(); ++at) {
    if (frame.all_replies.within(refuted | later[at + 1])) continue;
    refuted |= refutations[at].replies;
    frame.zone.add(refutations[at].zone);
    frame.proof_size += refutations[at].size;
    refutations[kept++] = refutations[at];
  }
  refutations.resize(kept);
  if (!setting_.rules.weak) frame.zone.orders.back() = board_.empty();
  frame.proof_id = kUnrecorded;
}

// Adds the proof that `move` wins, given the proved frame of the loser's replies to it.
template <int Words>
typename AttackDomain<Words>::Id AttackDomain<Words>::add_proof(const Frame& replies, Cell move,
                                                                Cell reply) {
  ZoneProof<Words> proof{replies.zone, board_.stones(kX), replies.proof_size + 1,
                         static_cast<std::int16_t>(move), static_cast<std::int16_t>(reply)};
  if (move != kNoCell) proof.zone.add(Set::of(move));
  edges_.clear();
  for (const Refutation& one : replies.refutations) edges_.push_back(one.edge);
  return proofs_.add(proof, edges_);
}

template <int Words>
std::span<const Permutation> AttackDomain<Words>::symmetries() const {
  const std::span all(board_.tables().geometry->symmetries());
  return board_.stones(kX).count() <= kSymmetricStones && setting_.is_symmetric ? all
                                                                                : all.first(1);
}

// The slack that a proof must have to be reused after a reply. A proof after a null move is useful
// only if it allows the real reply. After a threat, a proof without slack would leave the parent's
// proof useless in any other position. In the weak game, a zone allows any number of stones
// outside.
template <int Words>
int AttackDomain<Words>::required_slack(const Frame& frame) const {
  return !setting_.rules.weak && (needs_threats(frame) || !frame.is_quiet) ? 1 : 0;
}

// Lists the position, and those of its images for whose stones of the winner's some proof is known.
// Every proof leaves a killer move under the hash of those stones.
template <int Words>
void AttackDomain<Words>::list_images() {
  images_.assign(1, {0, board_.stones(kX), board_.stones(kO), hash_of(board_.stones(kX))});
  const auto all = symmetries();
  for (std::size_t at = 1; at < all.size(); ++at) {
    const Set own = permuted(board_.stones(kX), all[at]);
    const std::uint64_t hash = hash_of(own);
    if (table_.find(hash)) images_.push_back({at, own, permuted(board_.stones(kO), all[at]), hash});
  }
}

// Finds a recent proof that has enough slack, and applies to one of `images_` after the reply. That
// may be on the board already. If there is none, it sets `hint` to the move of the proof that comes
// nearest.
template <int Words>
std::optional<typename AttackDomain<Words>::Match> AttackDomain<Words>::find_match(
    const Frame& frame, Cell reply, Hint& hint) {
  const int slack = required_slack(frame);
  const auto with = [](const Set& stones, Cell cell) {
    return cell == kNoCell ? stones : stones | Set::of(cell);
  };
  std::optional<Match> match;
  int fewest = kMaxCells;
  for (const Image& image : images_) {
    const std::size_t at = image.symmetry;
    const Cell image_reply =
        reply == kNoCell ? kNoCell : board_.tables().geometry->symmetries()[at][reply];
    proofs_.for_each_similar(image.own, image.hash, image_reply, [&](Id id) {
      const ZoneProof<Words>& proof = proofs_[id];
      const Set stones = with(image.theirs, image_reply);
      const Set clashes = proof.zone.orders[0] & stones;
      const auto zone = clashes.none() ? proof.zone.after_extra_stones(stones) : std::nullopt;
      if (zone && slack_of(*zone) >= slack && setting_.allows_far_stones(*zone, frame.passes)) {
        const Id found = image_of(id, at);
        match = {found,
                 at == 0 ? *zone
                         : *proofs_[found].zone.after_extra_stones(with(board_.stones(kO), reply))};
        return true;
      }
      if (const int count = clashes.count(); count < fewest && !stones.has(proof.move)) {
        fewest = count;
        hint = {board_.tables().inverses[at][proof.move], proof.size};
      }
      return false;
    });
    if (match) break;
  }
  return match;
}

// Finds the smallest proof in the store that applies to the position.
template <int Words>
std::optional<typename AttackDomain<Words>::Match> AttackDomain<Words>::find_stored() {
  const auto all = symmetries();
  for (std::size_t at = 0; at < all.size(); ++at) {
    const auto stored = proofs_.stored(permuted(board_.stones(kX), all[at]));
    if (stored.empty()) continue;
    const Set stones = permuted(board_.stones(kO), all[at]);
    Id best = 0;
    for (const Id id : stored) {
      const ZoneProof<Words>& proof = proofs_[id];
      if (!proof.zone.orders[0].meets(stones) && proof.zone.after_extra_stones(stones) &&
          (best == 0 || proof.size < proofs_[best].size))
        best = id;
    }
    if (best == 0) continue;
    const Id image = image_of(best, at);
    return {{image, *proofs_[image].zone.after_extra_stones(board_.stones(kO))}};
  }
  return std::nullopt;
}

// Refutes the replies that a known proof covers, and adds to `hinted` those that one nearly covers.
template <int Words>
void AttackDomain<Words>::refute_by_known_proofs(Frame& frame, Set& hinted) {
  const auto take = [&](Cell reply, Id id, const Zone& zone) {
    add_refutation(frame, reply, {{}, zone, proofs_[id].size, {id}});
  };
  if (mode_ == AttackMode::solving && frame.passes == 0) {
    for (const Id id : proofs_.stored(board_.stones(kX))) {
      const Cell reply = proofs_[id].reply;
      if (reply == kNoCell || !frame.open.has(reply)) continue;
      if (const auto zone = proofs_[id].zone.after_extra_stones(board_.stones(kO) | Set::of(reply)))
        take(reply, id, *zone);
    }
  }
  list_images();
  if (images_.size() == 1 && !table_.find(images_[0].hash)) return;
  (frame.open - setting_.border).for_each([&](Cell reply) {
    if (!frame.open.has(reply)) return;
    Hint hint;
    const auto match = find_match(frame, reply, hint);
    if (match && (mode_ == AttackMode::solving || proofs_[match->id].is_complete))
      take(reply, match->id, match->zone);
    if (hint.move != kNoCell) hinted.add(reply);
  });
}

// Returns a proof for the position that `symmetry` maps to the one that `id` proves.
template <int Words>
typename AttackDomain<Words>::Id AttackDomain<Words>::image_of(Id id, std::size_t symmetry) {
  if (symmetry == 0) return id;
  const ZoneProof<Words>& source = proofs_[id];
  const Permutation& back = board_.tables().inverses[symmetry];
  const ProofEdge edge{id};
  return proofs_.add(
      {source.zone.permuted(back, board_.tables().cells), permuted(source.own, back), source.size,
       back[source.move], source.reply == kNoCell ? source.reply : back[source.reply],
       static_cast<std::uint8_t>(symmetry)},
      {&edge, 1});
}

template class AttackDomain<kMediumWords>;
template class AttackDomain<kWideWords>;
template class AttackDomain<kLargeWords>;

}  // namespace pencil::mnk
