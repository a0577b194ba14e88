// Where large arrays go once the memory budget has no room for them. `Scratch`, in `io`, puts them in files.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace strata {

struct Context;

enum class Access : std::uint8_t { in_order, scattered };

/// Safe to use from several threads. An array works the same wherever it lies, so no result depends on it.
class Spill {
 public:
  Spill() = default;
  virtual ~Spill() = default;
  Spill(const Spill&) = delete;
  Spill& operator=(const Spill&) = delete;

  /// From memory if the arrays there then take no more than `room`, and otherwise from disk.
  void* allocate(std::size_t bytes, std::uint64_t room);
  void free(void* array, std::size_t bytes) noexcept;

  /// The bytes of the arrays that are in memory.
  [[nodiscard]] std::uint64_t in_memory() const { return in_memory_; }

  [[nodiscard]] virtual bool is_on_disk(const void* array) const = 0;

  /// How an array will be used from now on; at first, in order. On disk that takes large pages, and scattered
  /// writes to those would each send a whole page to the disk again.
  virtual void advise(const void* array, Access access) = 0;

  /// Tells the user that `job` may put this much on disk, and throws `RunError` if it would not fit there.
  virtual void require_disk(double bytes, std::string_view job, const Context& context) = 0;

  /// The pages of a watched file mapping may be dropped to keep within the budget.
  virtual void watch(std::span<const std::byte> mapping) = 0;
  /// Says whether the mapping was watched.
  virtual bool forget(const void* mapping) noexcept = 0;

 private:
  /// A writable mapping that is watched, and that `munmap` ends.
  virtual void* map(std::size_t bytes) = 0;

  std::atomic<std::uint64_t> in_memory_ = 0;
};

}  // namespace strata
