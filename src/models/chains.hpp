// Runs a model's chains side by side, as many at once as the memory allows, and keeps the best.
#pragma once

#include "models/model.hpp"

namespace strata {

/// The first of equally good chains wins. Clusters are numbered as the chain left them.
ModelFit run_chains(const Model& model, const Problem& problem, const Context& context);

}  // namespace strata
