#include "command_line.hpp"
#include "process.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): only if the error itself cannot be printed.
int main(int argc, char** argv) {
  using namespace strata::app;
  Run run;
  run.context.cancelled = &handle_signals();
  Console console;
  try {
    const Program program{
        "strata",
        "Finds the communities of a graph, the communities inside those, and which are built alike.",
        "strata detect edges.txt -o out",
        {make_detect, make_info,         make_convert,     make_lcc,           make_subgraph,
         make_embed,  make_elbow,        make_cluster,     make_summary,       make_dissimilarity,
         make_motifs, make_linkage,      make_betweenness, make_girvan_newman, make_greedy,
         make_cut,    make_convert_tree, make_fit,         make_classify,      make_predict,
         make_score,  make_generate,     make_plot,        make_draw,          make_report}};
    if (const auto command = parse_command_line(program, {argv, argv + argc}, run))
      execute(*command, run, console);
    return Status::done;
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    console.error(failure.message);
    return failure.status;
  }
}
