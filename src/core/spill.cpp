#include "strata/core/spill.hpp"

#include <sys/mman.h>

#include "strata/core/buffer.hpp"

namespace strata {
namespace {

constexpr std::size_t worth_a_file = 128 << 10;

}  // namespace

void* Spill::allocate(std::size_t bytes, std::uint64_t room) {
  if (bytes < worth_a_file) return allocate_buffer(bytes);
  if (in_memory_.fetch_add(bytes) + bytes <= room) return allocate_buffer(bytes);
  in_memory_ -= bytes;
  return map(bytes);
}

void Spill::free(void* array, std::size_t bytes) noexcept {
  if (bytes >= worth_a_file) {
    if (forget(array)) {
      munmap(array, bytes);
      return;
    }
    in_memory_ -= bytes;
  }
  free_buffer(array, bytes);
}

}  // namespace strata
