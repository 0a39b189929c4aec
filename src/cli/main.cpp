#include "pencil/command_line.hpp"

int main(int argc, char** argv) { return pencil::run_command_line(argc, argv); }
