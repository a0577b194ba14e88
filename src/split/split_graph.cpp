// Runs the recipe that the options name, and settles its verdict.
#include "split/split_graph.hpp"

#include "split/judge.hpp"
#include "split/outward.hpp"
#include "split/search.hpp"
#include "split/spectral.hpp"

namespace strata {
namespace {

// Under the default recipe, blocks from an embedding of a fixed dimension are finished as the search would
// finish its own.
void finish_blocks(const SplitJob& job, Split& split) {
  const bool outward =
      std::ranges::count(outward_blocks(sum_groups(job.graph, split.blocks, job.context)), true) > 0;
  std::vector<Partition> levels =
      outward ? outward_levels(job, split.blocks, PairJudge(job.graph, job.seed, job.context))
              : std::vector{tidy_blocks(job.graph, split.blocks, job.context)};
  if (outward) split.verdict.method = Proposer::outward;
  if (levels.front().count != split.blocks.count) return;
  split.blocks = std::move(levels.front());
  if (levels.size() > 1)
    split.finer = {{std::move(levels.back()), {Proposer::outward, Evidence::significant}}};
}

// For blocks that were made without a test.
bool is_significant(const SplitJob& job, const Partition& blocks) {
  const double bar = job.options.search.decisive_nats;
  return nats_saved(job.graph, blocks, job.context) > bar ||
         PairJudge(job.graph, job.seed, job.context).nats_saved(blocks) > bar;
}

}  // namespace

Split split_graph(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context,
                  const SplitExecutor& executor) {
  Split split;
  if (options.recipe == Recipe::published) {
    split = published_split({graph, options, seed, context, executor});
  } else if (options.recipe == Recipe::spectral || options.dimension) {
    const Graph capped = cap_weights(graph, context);
    const SplitJob job{capped, options, seed, context, executor};
    split = spectral_split(job);
    if (options.recipe == Recipe::standard && split.blocks.count > 1) finish_blocks(job, split);
  } else {
    return search({with_log_weights(graph, context), options, seed, context, executor});
  }
  if (split.blocks.count == 1) {
    split.verdict = {};
    split.record.dimension = 0;
    split.record.silhouette.reset();
  } else if (split.verdict.evidence == Evidence::none &&
             is_significant({with_log_weights(graph, context), options, seed, context, executor},
                            split.blocks)) {
    split.verdict.evidence = Evidence::significant;
  }
  return split;
}

}  // namespace strata
