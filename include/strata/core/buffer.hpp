// Storage for large arrays: aligned to cache lines, on huge pages, and not cleared when it is sized.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

#include "strata/core/spill.hpp"

namespace strata {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  std::shared_ptr<Spill> spill;  ///< Without one, every array is in memory.
  std::uint64_t room = 0;

  BufferAllocator() = default;
  BufferAllocator(std::shared_ptr<Spill> overflow, std::uint64_t bytes)
      : spill(std::move(overflow)), room(bytes) {}
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& other) : spill(other.spill), room(other.room) {}

  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    return static_cast<T*>(spill ? spill->allocate(bytes, room) : allocate_buffer(bytes));
  }

  void deallocate(T* memory, std::size_t count) noexcept {
    if (spill) {
      spill->free(memory, count * sizeof(T));
    } else {
      free_buffer(memory, count * sizeof(T));
    }
  }

  /// Leaves numbers unset, so that the threads that fill a buffer are the first to touch its pages.
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BufferAllocator& other) const { return spill == other.spill; }
};

/// `Buffer<float>(n)` holds n unset values; `Buffer<float>(n, 0)` holds n zeros. One from `Context::buffer`
/// may lie on disk.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

template <class... T>
void advise(Access access, const Buffer<T>&... buffers) {
  const auto tell = [=](const std::shared_ptr<Spill>& spill, const void* array) {
    if (spill) spill->advise(array, access);
  };
  (tell(buffers.get_allocator().spill, buffers.data()), ...);
}

/// Frees a buffer's storage, which `clear` would keep.
template <class T>
void discard(Buffer<T>& buffer) {
  Buffer<T>().swap(buffer);
}

}  // namespace strata
