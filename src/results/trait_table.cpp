#include "results/trait_table.hpp"

#include <algorithm>
#include <numeric>

#include "io/text/fields.hpp"

namespace strata {
namespace {

// `7` and `true` say nothing without their heading.
std::string value_name(const std::string& heading, std::string_view value) {
  const bool bare = parse_number(value) || is_one_of(lowered(value), {"true", "false", "yes", "no"});
  return (bare ? heading + "=" : "").append(value);
}

// Few numbers are best told one by one, and those that count up from 0 or 1 are the codes of classes.
bool is_measurement(std::span<const std::string> values) {
  constexpr std::size_t few = 10;
  const auto is_code = [&](const std::string& value) {
    return parse_whole(value).value_or(values.size() + 1) <= values.size();
  };
  return values.size() > few && !std::ranges::all_of(values, is_code) &&
         std::ranges::all_of(values,
                             [](const std::string& value) { return parse_number(value).has_value(); });
}

}  // namespace

Node TraitTable::add_trait(std::string name) {
  traits_.names.push_back(std::move(name));
  traits_.attributes.push_back(attributes_);
  return static_cast<Node>(traits_.held.count++);
}

void TraitTable::add(const Labelling& attribute) {
  const auto first = static_cast<Node>(traits_.held.count);
  for (const std::string& value : attribute.names) add_trait(value_name(attribute.title, value));
  for (Node node = 0; node < nodes_; ++node) {
    if (const Label value = attribute.clusters.labels[node]; value != unassigned)
      held_.emplace_back(node, first + value);
  }
  ++attributes_;
  if (is_measurement(attribute.names)) add_halves(attribute);
}

void TraitTable::add_halves(const Labelling& attribute) {
  std::vector<double> numbers(attribute.names.size());
  std::ranges::transform(attribute.names, numbers.begin(),
                         [](const std::string& name) { return parse_number(name).value_or(0); });
  std::vector<double> values;
  for (const Label value : attribute.clusters.labels) {
    if (value != unassigned) values.push_back(numbers[value]);
  }
  if (values.empty()) return;
  const auto median = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, median);
  const Node low = add_trait("low " + attribute.title);
  const Node high = add_trait("high " + attribute.title);
  for (Node node = 0; node < nodes_; ++node) {
    if (const Label value = attribute.clusters.labels[node]; value != unassigned && numbers[value] != *median)
      held_.emplace_back(node, numbers[value] < *median ? low : high);
  }
  ++attributes_;
}

void TraitTable::add(const NamedCover& attribute) {
  const auto first = static_cast<Node>(traits_.held.count);
  for (const std::string& value : attribute.names) add_trait(value_name("value", value));
  for (const Membership& share : attribute.cover.shares)
    held_.emplace_back(share.item, first + share.cluster);
  ++attributes_;
}

void TraitTable::add(const Features& features, const NodeNames& vocabulary) {
  const auto first = static_cast<Node>(traits_.held.count);
  for (std::size_t i = 0; i < vocabulary.size(); ++i)
    add_trait((is_integer(vocabulary[i]) ? "feature " : "") + std::string(vocabulary[i]));
  std::vector<double> means(features.count, 0);
  for (Node node = 0; node < nodes_; ++node)
    features.rows.for_each_arc(
        node, [&](Node feature, double value) { means[feature] += value / static_cast<double>(nodes_); });
  for (Node node = 0; node < nodes_; ++node) {
    features.rows.for_each_arc(node, [&](Node feature, double value) {
      if (value > means[feature]) held_.emplace_back(node, first + feature);
    });
  }
  ++attributes_;
}

Traits TraitTable::finish() && {
  Buffer<ArcIndex> offsets(nodes_ + 2, 0);
  for (const auto& [node, trait] : held_) ++offsets[node + std::size_t{2}];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  Buffer<Node> targets(held_.size());
  for (const auto& [node, trait] : held_) targets[offsets[node + std::size_t{1}]++] = trait;
  offsets.pop_back();
  traits_.held.rows = {std::move(offsets), std::move(targets)};
  return std::move(traits_);
}

}  // namespace strata
