// What an algorithm may use and whom it reports to. No result depends on the thread count.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>

namespace strata {

/// The processors that this process may run on.
int available_threads();

/// The machine's physical memory, in bytes.
std::uint64_t available_memory();

struct Context {
  int threads = available_threads();
  std::uint64_t memory_budget = available_memory();
  /// Both callbacks may be called from several threads at once.
  std::function<void(std::string_view text)> on_note{};
  /// `total` is 0 where the amount of work is unknown.
  std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)> on_progress{};
  const std::atomic<bool>* cancelled = nullptr;

  void note(std::string_view text) const;
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) const;

  /// Throws `Cancelled` once the flag is raised.
  void check_cancelled() const;

  /// Throws `RunError` if `job` needs more than the budget.
  void require_memory(double bytes, std::string_view job) const;

  /// The same context without notes and progress, for the inner steps of a larger job.
  [[nodiscard]] Context silent() const;

  /// A silent context of one thread, for a task that runs beside others.
  [[nodiscard]] Context serial() const;
};

}  // namespace strata
