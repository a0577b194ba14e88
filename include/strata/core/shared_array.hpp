// A read-only array whose copies and parts share one store: a buffer, or a mapped file.
#pragma once

#include <memory>
#include <span>

#include "strata/core/buffer.hpp"

namespace strata {

template <class T>
class SharedArray {
 public:
  SharedArray() = default;
  SharedArray(std::span<const T> items, std::shared_ptr<const void> store)
      : items_(items), store_(std::move(store)) {}
  SharedArray(Buffer<T>&& buffer) : items_(buffer), store_(std::make_shared<Buffer<T>>(std::move(buffer))) {}

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] const T* data() const { return items_.data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return items_[index]; }

  [[nodiscard]] SharedArray part(std::size_t first, std::size_t count) const {
    return {items_.subspan(first, count), store_};
  }

  /// The same bytes as another type, for which they must be aligned.
  template <class U>
  [[nodiscard]] SharedArray<U> as() const {
    return {{reinterpret_cast<const U*>(data()), items_.size_bytes() / sizeof(U)}, store_};
  }

 private:
  std::span<const T> items_;
  std::shared_ptr<const void> store_;
};

}  // namespace strata
