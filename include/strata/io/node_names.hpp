// Node ids: opaque text, returned byte for byte.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

class NodeNames {
 public:
  /// `first`, `first` + 1, and so on.
  static NodeNames numbered(std::size_t count, std::size_t first);

  void push_back(std::string_view name) {
    text_ += name;
    starts_.push_back(text_.size());
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  std::string_view operator[](std::size_t node) const {
    return std::string_view(text_).substr(starts_[node], starts_[node + 1] - starts_[node]);
  }

  [[nodiscard]] NodeNames select(std::span<const Node> nodes) const;

  /// For each of these names, where it stands in `others`, or `unassigned`.
  [[nodiscard]] std::vector<Node> positions_in(const NodeNames& others) const;

  /// The positions in the canonical order: by value if all names are integers, of any length, and else by
  /// bytes. Equal values, such as `007` and `7`, go by bytes; equal names keep their order.
  [[nodiscard]] std::vector<Node> canonical_order() const;

 private:
  std::string text_;
  std::vector<std::size_t> starts_{0};
};

/// Whether `text` is digits, after an optional sign.
bool is_integer(std::string_view text);

/// Compares runs of digits by value, so that `c2` comes before `c10`.
bool natural_less(std::string_view a, std::string_view b);

}  // namespace strata
