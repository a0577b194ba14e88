#include "strata/core/buffer.hpp"

#include <sys/mman.h>

#include "core/spill.hpp"

namespace strata {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t cache_line = 64;
constexpr std::size_t worth_a_file = 128 << 10;

// The aligned forms of `new` bypass the allocator's caches, which makes them several times as slow. So a
// plain block is taken, and the byte before the buffer says how far into the block it lies.
void* allocate_small(std::size_t bytes) {
  auto* const block = static_cast<std::uint8_t*>(::operator new(bytes + cache_line));
  const std::size_t shift = cache_line - reinterpret_cast<std::uintptr_t>(block) % cache_line;
  block[shift - 1] = static_cast<std::uint8_t>(shift);
  return block + shift;
}

// Large buffers are mapped one by one: they return to the system when freed, and gathers over them miss the
// TLB far less on huge pages.
void* allocate_in_memory(std::size_t bytes) {
  if (bytes < huge_page) return allocate_small(bytes);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void free_in_memory(void* memory, std::size_t bytes) noexcept {
  if (bytes < huge_page) {
    auto* const start = static_cast<std::uint8_t*>(memory);
    ::operator delete(start - start[-1]);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace

void* BufferSource::allocate(std::size_t bytes) const {
  if (!spill || bytes < worth_a_file) return allocate_in_memory(bytes);
  if (!spill->claim_memory(bytes, room)) return spill->map(bytes, budget);
  try {
    return allocate_in_memory(bytes);
  } catch (const std::bad_alloc&) {
    spill->release_memory(bytes);
    throw;
  }
}

void BufferSource::free(void* memory, std::size_t bytes) const noexcept {
  if (spill && bytes >= worth_a_file) {
    if (spill->files.remove(memory)) {
      munmap(memory, bytes);
      return;
    }
    spill->release_memory(bytes);
  }
  free_in_memory(memory, bytes);
}

}  // namespace strata
