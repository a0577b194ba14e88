#include "strata/core/usage.hpp"

#include <utility>

#include <sys/resource.h>

namespace strata {

std::uint64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

StageUsage StageClock::lap(std::string stage) {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(start_, now);
  return {std::move(stage), elapsed.count(), peak_memory()};
}

}  // namespace strata
