// Where labels come from: a table, or the attributes of a graph file; `FILE:NAME` picks one column of either.
#pragma once

#include "io/stream/byte_source.hpp"
#include "io/stream/file_names.hpp"
#include "strata/io/labels.hpp"

namespace strata {

inline constexpr std::string_view membership_name = "membership.tsv";

/// Whether a label is `NA` or the like. Among codes of two capitals, that is North America or Namibia.
bool marks_missing(const std::string& name, std::span<const std::string> names);

/// Names and measurements are not: a class has two nodes or more on average, and is no fraction.
bool could_be_classes(const Labelling& attribute);

/// Without the clusters for which `drops` is true, whose nodes become unassigned.
Labelling without_clusters(Labelling labels, const std::function<bool(Label)>& drops);

class LabelSource {
 public:
  LabelSource(const std::string& path, const Context& context);

  ByteSource& bytes() { return bytes_; }
  [[nodiscard]] bool picks_column() const { return !place_.column.empty(); }

  /// Every attribute of the nodes, if this is a graph in a format that has them.
  std::optional<LabelTable> all_attributes(const TextOptions& options);

  /// Of those, the one that was picked, or else all that could be classes.
  std::optional<LabelTable> class_attributes(const TextOptions& options);

  /// Only the column that was picked, or else all that hold labels; and without the marks of a missing value.
  [[nodiscard]] LabelTable picked(LabelTable table, const TextOptions& options) const;

 private:
  const Context& context_;
  ColumnPath place_;
  ByteSource bytes_;
};

}  // namespace strata
