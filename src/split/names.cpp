// The words by which results and stored steps name recipes and verdicts.
#include <algorithm>
#include <array>

#include "split/split_graph.hpp"

namespace strata {

namespace {

constexpr std::array<std::string_view, 9> proposer_names{
    "NA", "components", "sweep", "spectral", "outward", "cut", "balance", "earlier", "size"};

constexpr std::array<std::string_view, 3> evidence_names{"none", "separable", "significant"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

std::string_view recipe_name(Recipe recipe) {
  constexpr std::array<std::string_view, 3> names{"default", "spectral", "friendster"};
  return names.at(static_cast<std::size_t>(recipe));
}

std::string_view proposer_name(Proposer proposer) {
  return proposer_names.at(static_cast<std::size_t>(proposer));
}

std::string_view evidence_name(Evidence evidence) {
  return evidence_names.at(static_cast<std::size_t>(evidence));
}

std::optional<Proposer> proposer_named(std::string_view name) {
  return named<Proposer>(proposer_names, name);
}

std::optional<Evidence> evidence_named(std::string_view name) {
  return named<Evidence>(evidence_names, name);
}

}  // namespace strata
