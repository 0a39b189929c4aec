// Makes the tables for a board, a tile or a range of boards.
#include "games/mnk/solve/workspace.hpp"

#include <utility>

#include "core/os/machine.hpp"

namespace pencil::mnk {

void Workspace::drop_tables() {
  backend_.reset();
  prover_.reset();
}

bool Workspace::switch_to(const std::string& name) {
  if (name_ == name && (backend_ || prover_)) return false;
  drop_tables();
  name_ = name;
  return true;
}

SolverBackend& Workspace::backend_for(const Board& board) {
  if (switch_to(board.shape().name())) {
    board_ = board;
    backend_ = make_backend(board, resources_, plan_for(board.shape()));
  }
  return *backend_;
}

SolverBackend& Workspace::backend_for(const Tiling& tiling) {
  if (switch_to(tiling.step())) {
    board_.reset();
    tiling_ = tiling;
    // A store and a cluster know a board only by its shape, which does not give a tile's lines.
    Resources alone = resources_;
    alone.store = nullptr;
    alone.farm = nullptr;
    backend_ =
        make_backend(tiling.board(), alone, plan_search(tiling.tile, {.weak = true}, algorithm_));
  }
  return *backend_;
}

AttackProver& Workspace::prover_for(const BoardRange& range) {
  if (std::exchange(range_, range) != range) drop_tables();
  if (switch_to(range.name())) {
    // The rest of the memory is for the threads.
    const std::size_t memory = memory_for_tables(resources_.memory) / 8 * 7;
    if (kept_bytes_ >= memory) throw detail::Stopped(Stop::memory);
    prover_ = make_attack_prover(Board(range.outer).geometry, rules_, range,
                                 resources_.with(resources_.threads, memory - kept_bytes_),
                                 plan_for(range.outer).learns);
  }
  return *prover_;
}

std::shared_ptr<const KeptWin> Workspace::keep_win(const BoardRange& range, const Board& board,
                                                   detail::LimitMonitor& monitor) {
  return count_memory_of(prover_for(range).keep(board, monitor));
}

std::shared_ptr<const KeptWin> Workspace::restore_win(const BoardRange& range,
                                                      detail::CheckpointReader& reader) {
  auto win = count_memory_of(prover_for(range).restore_win(reader));
  drop_tables();
  return win;
}

std::shared_ptr<const KeptWin> Workspace::count_memory_of(std::unique_ptr<KeptWin> win) {
  kept_bytes_ += win->memory();
  return {win.release(), [this](const KeptWin* kept) {
            kept_bytes_ -= kept->memory();
            delete kept;
          }};
}

void Workspace::save(detail::CheckpointWriter& writer) const {
  writer.number(failed_attempts_.size());
  for (const std::string& name : failed_attempts_) writer.text(name);
  if (prover_) {
    writer.record(Tables::range);
    writer.record(range_);
    return prover_->save(writer);
  }
  if (!backend_) return writer.record(Tables::none);
  if (board_) {
    writer.record(Tables::board);
    writer.record(board_->shape());
    writer.record(board_->stones);
    writer.record(board_->is_turned);
  } else {
    const Tiling& tiling = tiling_.value();
    writer.record(Tables::tile);
    writer.record(tiling.tile);
    writer.record(tiling.is_strip);
    writer.record(tiling.shear);
    writer.record(tiling.shift);
    writer.record(tiling.is_mirrored);
    writer.records(std::span(tiling.lines));
  }
  backend_->save(writer);
}

void Workspace::restore(detail::CheckpointReader& reader) {
  for (std::uint64_t left = reader.number(); left > 0; --left)
    failed_attempts_.insert(reader.text());
  const auto tables = reader.record<Tables>();
  if (tables == Tables::range) {
    prover_for(reader.record<BoardRange>()).restore(reader);
  } else if (tables == Tables::board) {
    Board board(reader.record<Shape>());
    reader.read(std::span<Cells>(board.stones));
    board.is_turned = reader.record<bool>();
    backend_for(board).restore(reader);
  } else if (tables == Tables::tile) {
    const Tiling tiling{reader.record<Shape>(), reader.record<bool>(), reader.record<int>(),
                        reader.record<int>(),   reader.record<bool>(), reader.records<Line>()};
    backend_for(tiling).restore(reader);
  }
}

}  // namespace pencil::mnk
