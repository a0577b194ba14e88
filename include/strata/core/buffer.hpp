// Storage for large arrays: aligned to cache lines, on huge pages, and not cleared when it is sized.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace strata {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_buffer(memory, count * sizeof(T)); }

  /// Leaves numbers unset, so that the threads that fill a buffer are the first to touch its pages.
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// `Buffer<float>(n)` holds n unset values; `Buffer<float>(n, 0)` holds n zeros.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace strata
