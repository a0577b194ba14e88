#include "strata/core/buffer.hpp"

#include <sys/mman.h>

namespace strata {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t cache_line{64};

}  // namespace

// Large buffers are mapped one by one: they return to the system when freed, and gathers over them miss the
// TLB far less on huge pages.
void* allocate_buffer(std::size_t bytes) {
  if (bytes < huge_page) return ::operator new(bytes, cache_line);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
  if (bytes < huge_page) {
    ::operator delete(memory, cache_line);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace strata
