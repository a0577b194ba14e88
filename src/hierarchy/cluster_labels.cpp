#include "strata/hierarchy/detect.hpp"

namespace strata {

void label_clusters(Hierarchy& hierarchy, const Traits& traits, const Context& context) {
  if (traits.names.empty()) return;
  std::vector<Cluster>& clusters = hierarchy.clusters;
  std::vector<std::vector<Node>> said(
      clusters.size());  // The traits in a cluster's label, and in those above.
  for (std::size_t level = 1; level <= hierarchy.depth(); ++level) {
    Partition nodes = hierarchy.level_labels(level);
    for (Label& label : nodes.labels) label = clusters[label].level == level ? label : unassigned;
    const auto telling = telling_traits(traits, nodes, 10, context);
    for (std::size_t i = 0; i < telling.size(); ++i) {
      if (clusters[i].level != level) continue;
      const Cluster& parent = clusters[clusters[i].parent];
      said[i] = said[clusters[i].parent];
      if (parent.children == 1) {
        clusters[i].label = parent.label;
        continue;
      }
      // What its parent's label says does not set it apart from its siblings, and nor does anything more
      // common.
      std::vector<TellingTrait> news = telling[i];
      std::erase_if(news, [&](const TellingTrait& one) {
        return std::ranges::count(said[i], one.trait) > 0 || one.elsewhere > telling[i].front().elsewhere;
      });
      std::vector<TellingTrait> chosen = label_traits(traits, news);
      double share = 0;
      for (const TellingTrait& one : chosen) share += one.share;
      if (share < 0.5) chosen = label_traits(traits, telling[i]);
      for (const TellingTrait& one : chosen) said[i].push_back(one.trait);
      clusters[i].label = label_text(traits, chosen);
    }
  }
}

}  // namespace strata
