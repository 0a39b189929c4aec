// Reads the limits on processors and memory from the kernel and from control groups.
#include "core/os/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "core/text/text.hpp"

namespace pencil {

namespace {

namespace fs = std::filesystem;

// Word `index` of a file, if that is a number. Control groups write "max" or -1 for no limit.
std::optional<std::uint64_t> read_number(const fs::path& path, int index = 0) {
  std::ifstream file(path);
  std::string word;
  for (int at = 0; at <= index; ++at) {
    if (!(file >> word)) return std::nullopt;
  }
  return whole_number(word);
}

// The process's control groups and all above them, as a limit on any of those binds it.
std::set<fs::path> control_groups(const fs::path& root) {
  std::set<fs::path> groups{""};
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::size_t start = line.find(":/");
    if (start == std::string::npos) continue;
    for (fs::path group = line.substr(start + 2); group.has_relative_path();
         group = group.parent_path()) {
      groups.insert(group);
    }
  }
  return groups;
}

unsigned allowed_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

Machine read_machine(const fs::path& root) {
  std::uint64_t threads = allowed_processors();
  std::uint64_t memory =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const auto limit_threads = [&](std::optional<std::uint64_t> quota,
                                 std::optional<std::uint64_t> period) {
    if (quota && period && *period > 0) {
      threads = std::clamp<std::uint64_t>((*quota + *period - 1) / *period, 1, threads);
    }
  };
  const fs::path base = root / "sys/fs/cgroup";
  for (const fs::path& group : control_groups(root)) {  // Version 2, then version 1.
    memory =
        std::min({memory, read_number(base / group / "memory.max").value_or(memory),
                  read_number(base / "memory" / group / "memory.limit_in_bytes").value_or(memory)});
    limit_threads(read_number(base / group / "cpu.max"), read_number(base / group / "cpu.max", 1));
    limit_threads(read_number(base / "cpu" / group / "cpu.cfs_quota_us"),
                  read_number(base / "cpu" / group / "cpu.cfs_period_us"));
  }
  return {static_cast<unsigned>(threads),
          static_cast<std::size_t>(std::min<std::uint64_t>(memory, SIZE_MAX))};
}

Resources fit_to_machine(Resources resources) {
  static const Machine machine = read_machine();
  if (resources.threads == 0) resources.threads = machine.threads;
  resources.memory = resources.memory == 0
                         ? machine.memory / 2
                         : std::clamp(resources.memory, kLeastMemory, machine.memory);
  return resources;
}

std::size_t memory_for_tables(std::size_t budget) {
  constexpr std::size_t kProgram = std::size_t{8} << 20U;
  return budget - std::min(kProgram, budget / 2);
}

}  // namespace pencil
