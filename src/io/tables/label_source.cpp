#include "io/tables/label_source.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/graph/graph_formats.hpp"
#include "io/text/fields.hpp"

namespace strata {
namespace {

std::string titles_of(const LabelTable& table) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string_view> titles;
  for (const Labelling& level : table.levels) {
    if (titles.size() < most_listed) titles.emplace_back(level.title);
  }
  return fmt::format("{}", fmt::join(titles, ", "));
}

// A result folder stands for its table of memberships.
std::string labels_file(const std::string& path) {
  const auto membership = std::filesystem::path(path) / membership_name;
  std::error_code absent;
  return path != "-" && is_regular_file(membership, absent) ? membership.string() : path;
}

// Gephi's table of nodes begins with their captions, and with an empty column of times.
bool holds_no_labels(const Labelling& level) {
  return level.names.empty() || (is_one_of(lowered(level.title), {"label", "name"}) &&
                                 level.names.size() == level.clusters.labels.size());
}

Labelling without_missing(Labelling level, std::string_view file, const Context& context) {
  std::vector<bool> missing;
  for (const std::string& name : level.names) {
    missing.push_back(marks_missing(name, level.names));
    if (missing.back())
      context.note(fmt::format("{}: took {} in {} to mean no label", file, excerpt(name), level.title));
  }
  return without_clusters(std::move(level), [&](Label cluster) { return missing[cluster]; });
}

}  // namespace

bool could_be_classes(const Labelling& attribute) {
  const auto& labels = attribute.clusters.labels;
  const auto is_fraction = [](const std::string& name) {
    const double number = parse_number(name).value_or(0);
    return number != std::floor(number);
  };
  return 2 * attribute.names.size() <= labels.size() - std::ranges::count(labels, unassigned) &&
         2 * std::ranges::count_if(attribute.names, is_fraction) <= std::ssize(attribute.names);
}

bool marks_missing(const std::string& name, std::span<const std::string> names) {
  const auto is_code = [](const std::string& other) {
    return other.size() == 2 && std::ranges::all_of(other, [](char c) { return c >= 'A' && c <= 'Z'; });
  };
  if (name == "NA") return std::ranges::count_if(names, is_code) == 1;
  return is_one_of(name, {"N/A", "n/a", "#N/A", "NaN", "nan", "<NA>"});
}

Labelling without_clusters(Labelling labels, const std::function<bool(Label)>& drops) {
  std::vector<Label> numbers(labels.names.size(), unassigned);
  std::vector<std::string> kept;
  for (Label cluster = 0; cluster < numbers.size(); ++cluster) {
    if (drops(cluster)) continue;
    numbers[cluster] = static_cast<Label>(kept.size());
    kept.push_back(std::move(labels.names[cluster]));
  }
  for (Label& label : labels.clusters.labels) label = label == unassigned ? label : numbers[label];
  labels.clusters.count = static_cast<Label>(kept.size());
  labels.names = std::move(kept);
  return labels;
}

LabelSource::LabelSource(const std::string& path, const Context& context)
    : context_(context), place_(split_column(path)), bytes_(labels_file(place_.file), context) {}

std::optional<LabelTable> LabelSource::all_attributes(const TextOptions& options) {
  const GraphFormat format = format_of(bytes_);
  if (format == GraphFormat::edge_list) return std::nullopt;
  if (format == GraphFormat::adjacency_matrix)
    throw InputError(bytes_.name() +
                     ": an array is not read as labels; save a table of each node and its label");
  LabelTable table =
      declares_nodes(format) ? read_declared(bytes_, format, {options}, context_).attributes() : LabelTable{};
  if (table.levels.empty())
    throw InputError(fmt::format("{}: this is a graph whose nodes have no attribute", bytes_.name()));
  // A membership that we attached.
  const bool ours = std::ranges::count(table.levels, "level1", &Labelling::title) > 0;
  for (Labelling& level : table.levels) level.zero_is_left_over = ours && level.title.starts_with("level");
  return table;
}

std::optional<LabelTable> LabelSource::class_attributes(const TextOptions& options) {
  auto table = all_attributes(options);
  if (!table) return table;
  if (picks_column()) return picked(std::move(*table), options);
  const std::string all = titles_of(*table);
  std::erase_if(table->levels,
                [](const Labelling& level) { return !level.zero_is_left_over && !could_be_classes(level); });
  if (table->levels.empty()) {
    throw InputError(fmt::format("{0}: no attribute looks like classes; give {0}:NAME with one of: {1}",
                                 table->file, all));
  }
  context_.note(fmt::format("{}: took for labels: {}", table->file, titles_of(*table)));
  return picked(std::move(*table), options);
}

LabelTable LabelSource::picked(LabelTable table, const TextOptions& options) const {
  auto& levels = table.levels;
  if (picks_column()) {
    NodeNames titles;
    for (const Labelling& level : levels) titles.push_back(level.title);
    const auto column = find_title(titles, place_.column);
    if (!column) {
      throw InputError(
          fmt::format("{}: there is no {} among: {}", table.file, excerpt(place_.column), titles_of(table)));
    }
    levels = {levels[*column]};
  } else if (const auto first = std::ranges::find_if_not(levels, holds_no_labels);
             first != levels.begin() && first != levels.end()) {
    context_.note(fmt::format("{}: the labels begin with the column {}", table.file, excerpt(first->title)));
    levels.erase(levels.begin(), first);
  }
  for (Labelling& level : levels) {
    if (!options.keep_missing) level = without_missing(std::move(level), table.file, context_);
  }
  return table;
}

}  // namespace strata
