#include "strata/core/usage.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <sys/resource.h>

namespace strata {

std::uint64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

std::string size_text(double bytes) {
  const bool giant = bytes >= 0x1p30;
  return fmt::format("{:.1f} {}", std::ceil(10 * bytes / (giant ? 0x1p30 : 0x1p20)) / 10,
                     giant ? "GiB" : "MiB");
}

StageUsage StageClock::lap(std::string stage) {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(start_, now);
  return {std::move(stage), elapsed.count(), peak_memory()};
}

}  // namespace strata
