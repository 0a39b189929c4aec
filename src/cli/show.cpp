#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/wording.hpp"
#include "core/files.hpp"

namespace pencil::cli {

namespace {

Status run(const Arguments& arguments) {
  const auto game = arguments.game();
  const AnyPosition position = game->parse(arguments.position());
  const std::string text = game->draw(position, Medium::text);
  api::Fields fields{{"picture", text}};
  if (arguments.has("svg")) {
    const std::string path = arguments.get("svg");
    const std::string svg = game->draw(position, Medium::svg);
    if (path != "-") {
      write_file(path, svg + '\n');
    } else if (arguments.has("json")) {
      fields.emplace_back("svg", svg);
    } else {
      print_line(svg);
      return Status::answered;
    }
  }
  print_line(arguments.has("json") ? api::position_json(*game, position, fields)
                                   : heading(*game, position) + '\n' + text);
  return Status::answered;
}

}  // namespace

Command show_command() {
  return {"show",
          "Draw a position",
          {game_operand(), position_operand()},
          {{"svg", "FILE", "Write the picture as SVG too; - is stdout"}},
          {"show tactics 'XXXX/..../..X./..X.'", "show tactics 5x6 --svg board.svg"},
          run};
}

}  // namespace pencil::cli
