// The commands of `strata`. Each is defined in the file of its name.
#pragma once

#include "cli/program.hpp"

namespace strata::app {

Program strata_program();

std::unique_ptr<Command> make_detect();
std::unique_ptr<Command> make_leiden();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_info();
std::unique_ptr<Command> make_convert();
std::unique_ptr<Command> make_lcc();
std::unique_ptr<Command> make_subgraph();
std::unique_ptr<Command> make_embed();
std::unique_ptr<Command> make_elbow();
std::unique_ptr<Command> make_cluster();
std::unique_ptr<Command> make_summary();
std::unique_ptr<Command> make_describe();
std::unique_ptr<Command> make_knn();
std::unique_ptr<Command> make_dissimilarity();
std::unique_ptr<Command> make_motifs();
std::unique_ptr<Command> make_linkage();
std::unique_ptr<Command> make_betweenness();
std::unique_ptr<Command> make_girvan_newman();
std::unique_ptr<Command> make_greedy();
std::unique_ptr<Command> make_cut();
std::unique_ptr<Command> make_convert_tree();
std::unique_ptr<Command> make_fit();
std::unique_ptr<Command> make_classify();
std::unique_ptr<Command> make_predict();
std::unique_ptr<Command> make_score();
std::unique_ptr<Command> make_generate();
std::unique_ptr<Command> make_plot();
std::unique_ptr<Command> make_draw();
std::unique_ptr<Command> make_report();

}  // namespace strata::app
