// Runs a match: it divides the games among threads, rotates the seats, and tallies the results.
#include "pencil/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "core/text/quantities.hpp"
#include "core/text/text.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/players.hpp"
#include "play/swap2.hpp"

namespace pencil::play {

namespace {

// A player keeps what it learns from one game to the next. The games are therefore divided into a
// fixed number of batches, each with new players, so that the results do not depend on the number
// of threads. With a test, each batch is one pair of games, so that the match can end after any.
constexpr std::uint64_t kBatches = 32;

class MatchRunner {
 public:
  MatchRunner(const AnyGame& game, const Match& match)
      : game_(game),
        match_(match),
        seats_(match.entrants.size()),
        monitor_({{}, match.limits.cancellation, match.limits.on_progress}) {
    tally_.wins.resize(seats_);
    tally_.forfeits.resize(seats_);
    tally_.last_forfeit.resize(seats_);
    tally_.longest_move.resize(seats_);
  }

  Tally run() {
    const Resources all = fit_to_machine(match_.settings.resources);
    const std::uint64_t batches =
        match_.sprt ? (match_.games + 1) / 2 : std::min(match_.games, kBatches);
    const auto threads = static_cast<unsigned>(std::clamp<std::uint64_t>(batches, 1, all.threads));
    const PlayerSettings each{all.with(1, std::max(all.memory / threads / seats_, kLeastMemory)),
                              match_.settings.playouts};
    std::atomic<std::uint64_t> next{0};
    try {
      run_threads(threads, [&](unsigned /*index*/, const std::atomic<bool>& failed) {
        for (std::uint64_t batch = next++; batch < batches && !is_decided_; batch = next++) {
          std::vector<std::unique_ptr<Player>> players;
          for (const Entrant& entrant : match_.entrants)
            players.push_back(make_player(game_, entrant.spec, each));
          if (match_.sprt) {
            play_pair(batch, players);
            continue;
          }
          for (std::uint64_t index = batch; index < match_.games && !failed; index += batches)
            play(index, players);
        }
      });
    } catch (const detail::Stopped& stopped) {
      tally_.stop = stopped.why();
    }
    tally_.seconds = monitor_.seconds();
    return tally_;
  }

 private:
  // Starts a game. Every seat rotation of an opening gets the same random first moves.
  [[nodiscard]] Referee start_game(std::uint64_t index) const {
    const std::uint64_t seed = match_.settings.resources.seed;
    const std::uint64_t round = match_.fixed_seats ? index : index / seats_;
    Referee referee(game_, match_.openings[round % match_.openings.size()],
                    Random(seed, 2 * index).next());
    Random random(seed, 2 * round + 1);
    for (unsigned done = 0; done < match_.random_moves && !referee.ending(); ++done) {
      referee.play(random.pick(game_.moves(referee.position())).move);
    }
    return referee;
  }

  // The test takes the pairs in their order, so that quick games do not bias it.
  void play_pair(std::uint64_t pair, const std::vector<std::unique_ptr<Player>>& players) {
    const int first = play(2 * pair, players);
    if (2 * pair + 1 == match_.games) return;
    const int halves = first + play(2 * pair + 1, players);
    const std::scoped_lock lock(mutex_);
    waiting_pairs_[pair] = halves;
    for (; waiting_pairs_.contains(tested_pairs_) && !is_decided_; ++tested_pairs_) {
      ++pairs_[waiting_pairs_.extract(tested_pairs_).mapped()];
      tally_.llr = match_.sprt.value().llr(pairs_);
      is_decided_ = Sprt::is_decided(tally_.llr);
    }
  }

  [[nodiscard]] Limits move_limits(int entrant) const {
    const std::optional<double> own = match_.entrants[entrant].seconds;
    return {own ? own : match_.limits.seconds, match_.limits.cancellation};
  }

  // Plays the opening, and seats the entrants by their colours. Returns an entrant who forfeited.
  std::optional<int> play_swap2(Referee& referee, std::vector<int>& seating,
                                const std::vector<std::unique_ptr<Player>>& players) const {
    Swap2Opening opening(referee);
    std::optional<int> forfeited;
    while (!opening.is_over()) {
      const int entrant = seating[opening.asked()];
      try {
        opening.take(opening.ask(*players[entrant], move_limits(entrant)));
      } catch (const Error& error) {
        opening.forfeit(error.what());
        forfeited = entrant;
      }
    }
    if (opening.has_swapped()) std::ranges::reverse(seating);
    return forfeited;
  }

  // Returns the first entrant's score in half-points.
  int play(std::uint64_t index, const std::vector<std::unique_ptr<Player>>& players) {
    std::vector<int> seating;
    for (std::size_t seat = 0; seat < seats_; ++seat)
      seating.push_back(static_cast<int>((seat + (match_.fixed_seats ? 0 : index)) % seats_));
    Referee referee = start_game(index);
    std::vector<double> longest(seats_);
    std::optional<int> forfeited;
    if (match_.swap2) forfeited = play_swap2(referee, seating, players);
    while (!referee.ending() &&
           (!match_.draw_after || referee.plies().size() < *match_.draw_after)) {
      monitor_.check();
      const int entrant = seating[referee.mover()];
      const double start = monitor_.seconds();
      try {
        const Decision decision = referee.ask(*players[entrant], move_limits(entrant));
        longest[entrant] = std::max(longest[entrant], monitor_.seconds() - start);
        referee.play(decision.move);
      } catch (const Forfeit& forfeit) {
        referee.forfeit(forfeit.what());
        forfeited = entrant;
      }
    }
    monitor_.check();
    const std::scoped_lock lock(mutex_);
    const std::optional<int> winner = referee.ending().value_or(Ending{}).winner;
    ++tally_.games;
    ++(winner ? tally_.wins[seating[*winner]] : tally_.draws);
    tally_.first_seat_wins += winner == 0 ? 1 : 0;
    if (forfeited) {
      ++tally_.forfeits[*forfeited];
      tally_.last_forfeit[*forfeited] = referee.ending()->cause;
    }
    for (std::size_t at = 0; at < seats_; ++at)
      tally_.longest_move[at] = std::max(tally_.longest_move[at], longest[at]);
    monitor_.add_nodes(1);
    if (match_.on_game) match_.on_game(index, referee, seating);
    if (!winner) return 1;
    return seating[*winner] == 0 ? 2 : 0;
  }

  const AnyGame& game_;
  const Match& match_;
  std::size_t seats_;
  detail::LimitMonitor monitor_;
  std::mutex mutex_;
  Tally tally_;
  std::map<std::uint64_t, int> waiting_pairs_;  // The results of pairs that ended out of turn.
  std::uint64_t tested_pairs_ = 0;
  std::array<std::uint64_t, 5> pairs_{};
  std::atomic<bool> is_decided_ = false;
};

}  // namespace

Entrant parse_entrant(std::string_view text) {
  text = trim(text);
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) return {std::string(text)};
  try {
    return {std::string(trim(text.substr(0, at))), parse_duration("players", text.substr(at + 1))};
  } catch (const InputError&) {
    // The @ may be part of a file name or a command, as in net:a@b.txt.
    if (text.find(':') < at) return {std::string(text)};
    throw;
  }
}

Score Tally::score(std::size_t entrant) const {
  return score_of(static_cast<double>(wins[entrant]) +
                      static_cast<double>(draws) / static_cast<double>(wins.size()),
                  games);
}

void require_full_seats(const AnyGame& game, const std::vector<Entrant>& entrants) {
  if (std::ssize(entrants) != game.seats()) {
    throw InputError(fmt::format("under these rules {} has {} seats, but the players number {}",
                                 game.name(), game.seats(), entrants.size()));
  }
}

Tally run_match(const AnyGame& game, const Match& match) {
  require_full_seats(game, match.entrants);
  if (match.openings.empty()) throw InputError("a match needs a position to start from");
  if (match.sprt && (match.entrants.size() != 2 || match.fixed_seats))
    throw InputError("an SPRT needs two players who change seats");
  if (match.swap2 && match.random_moves > 0)
    throw InputError("swap2 chooses the opening, so it cannot follow random moves");
  for (const AnyPosition& opening : match.openings) {
    if (match.swap2) require_swap2(game, opening);
  }
  return MatchRunner(game, match).run();
}

}  // namespace pencil::play
