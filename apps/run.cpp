#include "run.hpp"

#include <fmt/core.h>

#include "command.hpp"

namespace strata::app {

void Run::declare(Flags& flags) {
  flags.group("Every command");
  flags.custom(
      "--seed", "N", fmt::format("The same seed gives the same bytes (default: {})", seed),
      [this](const std::string& value) { seed = parse_count(value, 0, std::numeric_limits<Seed>::max()); });
  flags.custom(
      "--threads", "N", "Never changes a result (default: every processor)",
      [this](const std::string& value) { context.threads = static_cast<int>(parse_count(value, 1, 1024)); });
  flags.custom("--memory", "SIZE", "Refuse a solve that needs more, such as 20G (default: the machine's)",
               [this](const std::string& value) { context.memory_budget = parse_size(value); });
  flags.toggle("-q,--quiet", quiet, "No notes and no progress");
}

}  // namespace strata::app
