// The number of groups for a model that must be given one. The likelihood always rises with it, so the
// description length of the labels decides.
#pragma once

#include "models/model.hpp"

namespace strata {

/// Tries counts that grow by half until well past the best, and then bisects around that.
ModelFit fit_best_k(const Model& model, const Problem& problem, const Context& context);

}  // namespace strata
