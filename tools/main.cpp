// Makes the table in data/, which the build puts into Pencil.
#include <fmt/format.h>

#include <exception>
#include <fstream>
#include <string_view>

#include "fringe_maker.hpp"

int main(int argc, char** argv) try {
  if (argc != 3 || std::string_view(argv[1]) != "fringes") {
    fmt::print(stderr, "usage: pencil-make fringes FILE\n");
    return 2;
  }
  const std::string bytes = pencil::tools::make_fringes();
  if ((std::ofstream(argv[2], std::ios::binary) << bytes).flush()) return 0;
  fmt::print(stderr, "pencil-make: cannot write {}\n", argv[2]);
  return 4;
} catch (const std::exception& error) {
  std::fprintf(stderr, "pencil-make: %s\n", error.what());
  return 4;
}
