// The flags that give nodes their attributes and content, by which clusters are labelled.
#pragma once

#include "cli/inputs.hpp"
#include "strata/score/describe.hpp"

namespace strata::app {

struct TraitInput {
  std::string attributes{};
  std::string features{};

  void declare(Flags& flags);

  /// Without either flag, those attributes of the graph's own file that could be classes, except for
  /// `ignored`.
  [[nodiscard]] Traits read(const NamedGraph& input, const Run& run, std::string_view ignored = "") const;
};

}  // namespace strata::app
