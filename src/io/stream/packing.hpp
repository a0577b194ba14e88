// Values as bytes, for saved models and for the messages of strata-mpi.
//
// A plain value goes as it lies in memory. A container goes as its 64-bit length and then its items. A struct
// for which there is a function `fields` goes as the tuple of references that this returns.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "strata/core/error.hpp"
#include "strata/core/matrix.hpp"

namespace strata {

static_assert(std::endian::native == std::endian::little);

/// `T` is `Struct`, or `const Struct`. One function `fields` then serves both directions.
template <class T, class Struct>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Struct>;

template <class T>
concept HasFields = requires(T& value) { fields(value); };

template <class T>
concept PlainValue = std::is_trivially_copyable_v<T> && !std::ranges::range<T> && !HasFields<T>;

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

/// Its items can be copied in one piece.
template <class T>
concept PlainArray = std::ranges::contiguous_range<T> && PlainValue<std::ranges::range_value_t<T>> &&
                     !TupleLike<std::ranges::range_value_t<T>> &&
                     !requires(std::ranges::range_value_t<T> item) { item.has_value(); };

class Packer {
 public:
  template <class... Values>
  Packer& put(const Values&... values) {
    (add(values), ...);
    return *this;
  }

  std::string bytes;

 private:
  template <class T>
  void add(const T& value) {
    if constexpr (HasFields<T>) {
      add(fields(value));
    } else if constexpr (TupleLike<T>) {
      std::apply([this](const auto&... parts) { this->put(parts...); }, value);
    } else if constexpr (std::ranges::range<T>) {
      add(std::uint64_t{value.size()});
      if constexpr (PlainArray<T>) {
        bytes.append(reinterpret_cast<const char*>(std::ranges::data(value)), std::span(value).size_bytes());
      } else {
        for (const auto& item : value) add(item);
      }
    } else {
      static_assert(PlainValue<T>);
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }

  template <class T>
  void add(const std::optional<T>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <class T>
  void add(const Matrix<T>& matrix) {
    put(matrix.rows(), matrix.columns(), matrix.cells());
  }
};

/// It refers to the bytes. Where they end too soon, it throws `InputError` with the message `fault`.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes, std::string fault = "a message is cut short")
      : rest_(bytes), fault_(std::move(fault)) {}

  template <class T>
  T next() {
    T value{};
    take(value);
    return value;
  }

  void require(bool sound) const {
    if (!sound) throw InputError(fault_);
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  template <class T>
  void take(T& value) {
    if constexpr (HasFields<T>) {
      auto parts = fields(value);
      take(parts);
    } else if constexpr (TupleLike<T>) {
      std::apply([this](auto&... parts) { (this->take(parts), ...); }, value);
    } else if constexpr (std::ranges::range<T>) {
      using Item = T::value_type;
      const auto count = next<std::uint64_t>();
      require(count <= left() / (PlainValue<Item> ? sizeof(Item) : 1));  // Before any memory is taken.
      value.resize(count);
      for (Item& item : value) take(item);
    } else {
      require(left() >= sizeof value);
      std::memcpy(static_cast<void*>(&value), rest_.data(), sizeof value);
      rest_.remove_prefix(sizeof value);
    }
  }

  template <class T>
  void take(std::optional<T>& value) {
    if (next<bool>()) value = next<T>();
  }

  template <class Key, class Value>
  void take(std::map<Key, Value>& map) {
    for (auto& entry : next<std::vector<std::pair<Key, Value>>>()) map.insert(std::move(entry));
  }

  template <class T>
  void take(Matrix<T>& matrix) {
    auto [rows, columns, cells] = next<std::tuple<std::size_t, std::size_t, Buffer<T>>>();
    matrix = Matrix<T>(rows, columns, std::move(cells));
  }

  std::string_view rest_;
  std::string fault_;
};

}  // namespace strata
