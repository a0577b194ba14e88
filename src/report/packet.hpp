// A part of the page's data: numbers and texts in a row, deflated, in Base64. `data.js` reads them back in
// the same order. Like values should follow one another, for that compresses best.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace strata {

class Packet {
 public:
  explicit Packet(std::string_view bytes = {}) : bytes_(bytes) {}

  /// In as few bytes as it needs, 7 bits to each.
  void count(std::uint64_t value) {
    for (; value >= 128; value >>= 7) bytes_ += static_cast<char>(value | 128);
    bytes_ += static_cast<char>(value);
  }

  /// To about four digits. Nothing comes back as null.
  void real(std::optional<double> value);

  /// A count, unless the graph has weights.
  void weight(float value, bool weighted) {
    weighted ? real(value) : count(static_cast<std::uint64_t>(value));
  }

  void text(std::string_view value) {
    count(value.size());
    bytes_ += value;
  }

  /// Their number, and then `put(item)` for each.
  template <class Range, class Put>
  void list(const Range& items, Put put) {
    count(std::size(items));
    for (const auto& item : items) put(item);
  }

  [[nodiscard]] std::string encoded() const;

 private:
  std::string bytes_;
};

}  // namespace strata
