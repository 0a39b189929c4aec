// pencil._native, which the package's own modules wrap. Positions cross as text.
#include "fields.hpp"
#include "interruptible.hpp"
#include "pencil/game_names.hpp"

namespace pencil::python {

namespace {

using Seconds = std::optional<double>;

void raise_as_python(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  const auto raise = [](const char* name, const std::exception& error, auto... more) {
    const py::object kind = py::module_::import("pencil.errors").attr(name);
    PyErr_SetObject(kind.ptr(), kind(printable(error.what()), more...).ptr());
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("InputError", error, error.column(), error.excerpt());
  } catch (const LimitError& error) {
    raise("LimitError", error);
  } catch (const SystemError& error) {
    raise("FileError", error);
  } catch (const Error& error) {
    raise("Error", error);
  }
}

struct Game {
  std::unique_ptr<AnyGame> solved;
  std::unique_ptr<AnyGame> played;

  [[nodiscard]] py::tuple draw(const std::string& text, bool with_svg) const {
    const Picture picture = run_interruptible({}, py::none(), [&](const Limits& limits) {
      return played->draw(played->parse(text), {.with_svg = with_svg}, limits);
    });
    return py::make_tuple(picture.text, picture.svg);
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> moves(
      const std::string& text) const {
    std::vector<std::pair<std::string, std::string>> listed;
    for (const auto& [move, after] : solved->moves(solved->parse(text)))
      listed.emplace_back(move, after);
    return listed;
  }

  [[nodiscard]] std::vector<std::pair<std::string, double>> chances(const std::string& text) const {
    std::vector<std::pair<std::string, double>> listed;
    for (const auto& [after, probability] : solved->chances(solved->parse(text)))
      listed.emplace_back(solved->print(after), probability);
    return listed;
  }

  [[nodiscard]] py::dict match(const std::string& start, const std::vector<std::string>& players,
                               std::uint64_t count, bool fixed_seats, unsigned opening_moves,
                               const PlayerSettings& settings, Seconds seconds,
                               const py::object& progress) const {
    play::Match order{{}, {solved->parse(start)}, opening_moves, count, fixed_seats, settings};
    for (const std::string& player : players) order.entrants.push_back(play::parse_entrant(player));
    return fields_of(run_interruptible(
        seconds, progress,
        [&](const Limits& limits) {
          order.limits = limits;
          return play::run_match(*solved, order);
        },
        settings.resources.store.get()));
  }
};

class Solver {
 public:
  // With `reserves`, the solver's tables leave room within the budget for a certificate.
  Solver(const Game& game, Resources resources, const std::string& algorithm, bool reserves)
      : game_(*game.solved), resources_(resources) {
    certificate_memory_ = reserve_for_certificate(resources);
    solver_ = game_.solver(reserves ? resources : resources_, algorithm);
  }

  template <class Reply>
  Reply ask(Reply (AnySolver::*method)(const AnyPosition&, const SolveQuery&),
            const std::string& text, SolveQuery query, const py::object& progress) {
    return run_interruptible(
        query.limits.seconds, progress,
        [&](const Limits& limits) {
          query.limits = limits;
          Reply reply = ((*solver_).*method)(game_.parse(text), query);
          annotate(game_, text, limits, reply);
          try {
            if (resources_.store) resources_.store->flush();
          } catch (const LockError& error) {  // The results are written once the lock is free.
            reply.stop = error.why();
          }
          return reply;
        },
        resources_.store.get());
  }

  // The result, and whether the file is a whole certificate.
  py::tuple prove(const std::string& text, SolveQuery query, const py::object& progress,
                  const std::string& path) {
    CertificateFile file(path, certificate_memory_);
    query.certificate = &file.certificate();
    const Result result = ask(&AnySolver::solve, text, query, progress);
    return py::make_tuple(fields_of(result), file.commit());
  }

 private:
  const AnyGame& game_;
  Resources resources_;
  std::size_t certificate_memory_ = 0;
  std::unique_ptr<AnySolver> solver_;
};

// While another process has the store locked, this tries again and again, so that Ctrl-C is seen.
Resources make_resources(unsigned threads, std::size_t memory, std::uint64_t seed,
                         const std::string& db, const std::vector<std::string>& books) {
  while (PyErr_CheckSignals() == 0) {
    try {
      const py::gil_scoped_release released;
      Resources resources{threads, memory, seed};
      attach_store(resources, {db, books, {.seconds = 0}});
      return resources;
    } catch (const LockError&) {
      continue;
    }
  }
  throw py::error_already_set();
}

void bind_settings(py::module_& module) {
  py::class_<Resources>(module, "Resources").def(py::init(&make_resources));
  py::class_<PlayerSettings>(module, "PlayerSettings")
      .def(py::init([](const Resources& resources, std::optional<std::uint64_t> playouts) {
        return PlayerSettings{resources, playouts};
      }));
  py::class_<SolveQuery>(module, "SolveQuery")
      .def(py::init([](bool nimber, bool explain, Seconds seconds, std::optional<unsigned> depth) {
        return SolveQuery{nimber, explain, {seconds}, depth, nullptr, kCheckpointSeconds};
      }));
}

void bind_game(py::module_& module) {
  using Text = const std::string&;
  const py::call_guard<py::gil_scoped_release> released;
  py::class_<Game>(module, "Game")
      .def(py::init([](Text name, const RuleChoices& rules) {
        return Game{make_game(name, rules), make_game_for_play(name, rules)};
      }))
      .def("name", [](const Game& game) { return game.solved->name(); })
      .def("rules", [](const Game& game) { return fields_of(game.solved->rules()); })
      .def("start", [](const Game& game) { return find_game(game.solved->name()).start; })
      .def("players", [](const Game& game) { return play::player_names(*game.solved); })
      .def("read",
           [](const Game& game, Text text) { return game.solved->print(game.solved->parse(text)); })
      .def("play",
           [](const Game& game, Text text, Text move) {
             return game.solved->print(game.solved->apply(game.solved->parse(text), move));
           })
      .def("is_over",
           [](const Game& game, Text text) {
             return game.solved->standing(game.solved->parse(text)).phase == Phase::over;
           })
      .def("moves", &Game::moves, released)
      .def("chances", &Game::chances, released)
      .def("draw", &Game::draw)
      .def("match", &Game::match);
}

void bind_solver(py::module_& module) {
  using Text = const std::string&;
  py::class_<Solver>(module, "Solver")
      .def(py::init<const Game&, Resources, Text, bool>(), py::keep_alive<1, 2>())
      .def("solve",
           [](Solver& solver, Text text, const SolveQuery& query, const py::object& progress) {
             return fields_of(solver.ask(&AnySolver::solve, text, query, progress));
           })
      .def("analyze",
           [](Solver& solver, Text text, const SolveQuery& query, const py::object& progress) {
             return fields_of(solver.ask(&AnySolver::analyze, text, query, progress));
           })
      .def("prove", &Solver::prove);
  module.def("check", [](Text path, const Resources& resources, Seconds seconds, bool draw,
                         const py::object& progress) {
    return fields_of(run_interruptible(seconds, progress, [&](const Limits& limits) {
      return check_certificate(path, {resources, limits, draw});
    }));
  });
}

}  // namespace

}  // namespace pencil::python

PYBIND11_MODULE(_native, module) {
  using namespace pencil::python;
  py::register_local_exception_translator(raise_as_python);
  module.def("games", [] {
    py::list names;
    for (const pencil::GameEntry& game : pencil::games()) names.append(game.name);
    return names;
  });
  module.def("resolve", [](const std::string& name, const std::optional<std::string>& text,
                           const pencil::RuleChoices& rules) {
    const pencil::NamedGame named = pencil::resolve_game(name, text, rules);
    return py::make_tuple(named.game, named.position, named.rules);
  });
  module.def("rules_for", &pencil::rules_for);
  bind_settings(module);
  bind_game(module);
  bind_solver(module);
}
