#include "commands/commands.hpp"

namespace strata::app {

Program strata_program() {
  return {"strata",
          "Finds the communities of a graph, the communities inside those, and which are built alike.",
          "strata detect edges.txt -o out",
          {make_detect,       make_leiden,      make_compare,       make_info,          make_convert,
           make_lcc,          make_subgraph,    make_embed,         make_elbow,         make_cluster,
           make_summary,      make_describe,    make_knn,           make_dissimilarity, make_motifs,
           make_linkage,      make_betweenness, make_girvan_newman, make_greedy,        make_cut,
           make_convert_tree, make_fit,         make_classify,      make_predict,       make_score,
           make_generate,     make_plot,        make_draw,          make_report}};
}

}  // namespace strata::app
