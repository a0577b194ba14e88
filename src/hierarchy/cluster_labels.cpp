#include "strata/hierarchy/detect.hpp"

namespace strata {

void label_clusters(Hierarchy& hierarchy, const Traits& traits, const Context& context) {
  if (traits.names.empty()) return;
  for (std::size_t level = 1; level <= hierarchy.depth(); ++level) {
    Partition clusters = hierarchy.level_labels(level);
    for (Label& label : clusters.labels)
      label = hierarchy.clusters[label].level == level ? label : unassigned;
    const auto telling = telling_traits(traits, clusters, 10, context);
    for (std::size_t i = 0; i < telling.size(); ++i) {
      if (hierarchy.clusters[i].level == level)
        hierarchy.clusters[i].label = label_text(traits, label_traits(traits, telling[i]));
    }
  }
}

}  // namespace strata
