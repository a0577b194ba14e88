#include "strata/core/context.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <unistd.h>

#include "strata/core/error.hpp"

namespace strata {

int available_threads() {
  return omp_get_max_threads();
}

std::uint64_t available_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

void Context::note(std::string_view text) const {
  if (on_note) on_note(text);
}

void Context::progress(std::string_view stage, std::uint64_t done, std::uint64_t total) const {
  if (on_progress) on_progress(stage, done, total);
}

void Context::check_cancelled() const {
  if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) throw Cancelled();
}

void Context::require_memory(double bytes, std::string_view job) const {
  constexpr double mebibyte = 1 << 20;
  const auto budget = static_cast<double>(memory_budget);
  if (bytes > budget) {
    throw RunError(fmt::format("{} needs {:.1f} MiB of memory, and the budget is {:.1f} MiB", job,
                               bytes / mebibyte, budget / mebibyte));
  }
}

Context Context::silent() const {
  return {.threads = threads, .memory_budget = memory_budget, .cancelled = cancelled};
}

Context Context::serial() const {
  return {.threads = 1, .memory_budget = memory_budget, .cancelled = cancelled};
}

}  // namespace strata
