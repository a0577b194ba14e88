// The proposers are the sweep of resolutions, the spectral split and sparse cuts. The choice is:
//
// 1. Groups that link outward, if they save far more than any communities.
// 2. Otherwise the communities that save most, if that is decisive, with the levels above them.
// 3. Otherwise a sparse cut.
// 4. Otherwise, in a whole graph or a large part of a very sparse one, what a second opinion vouches for.
//
// The rest of this file skips the proposers that are unlikely to win, to save their time.
#include "split/search.hpp"

#include "community/local_moving.hpp"
#include "core/partitions.hpp"
#include "core/random.hpp"
#include "graph/two_sides.hpp"
#include "spectral/embedding_steps.hpp"
#include "split/census.hpp"
#include "split/fixed_count.hpp"
#include "split/judge.hpp"
#include "split/levels.hpp"
#include "split/outward.hpp"
#include "split/second_opinions.hpp"
#include "split/split_graph.hpp"
#include "split/sweep.hpp"

namespace strata {
namespace {

struct Proposal {
  Proposer proposer = Proposer::none;
  Partition blocks{};
  double nats = -std::numeric_limits<double>::infinity();
};

class Search {
 public:
  explicit Search(const SplitJob& job)
      : job_(job),
        graph_(job.options.bipartite ? between_sides(job.graph, job.context).value_or(job.graph) : job.graph),
        constants_(job.options.search),
        random_(job.seed) {}

  Split run() && {
    Split split = job_.options.k ? split_in(*job_.options.k) : split_freely();
    if (split.verdict.method != Proposer::spectral && split.verdict.method != Proposer::outward) {
      record_.dimension = 0;
      record_.silhouette.reset();
    }
    split.record = std::move(record_);
    return split;
  }

 private:
  Split split_freely() {
    const bool embeds_first = constants_.spectral && suits_embedding();
    if (embeds_first) propose_spectral();
    if (constants_.sweep && !(embeds_first && embedding_settles_it())) propose_by_sweep();
    if (constants_.spectral && !embeds_first && spectral_may_win()) propose_spectral();
    return choose();
  }

  // Both proposers make exactly k blocks, and the judge picks one, even if it saves nothing.
  Split split_in(std::size_t k) {
    if (k == 1) return {Partition::whole(graph_.order())};
    const auto count = static_cast<Label>(k);
    const auto sweep = [&] {
      Candidate best = sweep_to_count(network(), count, random_, job_.context);
      sweep_ = {Proposer::sweep, std::move(best.blocks), best.nats};
    };
    const bool shared = job_.executor.distributes(graph_);
    if (!shared) sweep();
    if (shared || (constants_.spectral && k <= constants_.window)) {
      Split found = spectral_split(embedding_job());
      record_ = std::move(found.record);
      spectral_ = judged(std::move(found.blocks));
    }
    const bool embedded = spectral_.blocks.count == count && beats_sweep(spectral_);
    if (shared && !embedded) sweep();
    const Proposal& winner = embedded ? spectral_ : sweep_;
    if (winner.proposer == Proposer::outward) {
      if (Split split = significant(winner); split.blocks.count == count) return split;
    }
    return {ordered_by_size(winner.blocks),
            {winner.proposer, is_decisive(winner) ? Evidence::significant : Evidence::none}};
  }

  [[nodiscard]] bool is_bipartite() const { return job_.options.bipartite; }
  [[nodiscard]] bool is_root() const { return !job_.options.share; }
  [[nodiscard]] bool is_major() const { return job_.options.share.value_or(1) >= constants_.major_share; }
  [[nodiscard]] bool is_small() const { return graph_.size() <= constants_.small_edges; }
  [[nodiscard]] bool is_decisive(const Proposal& one) const { return one.nats > constants_.decisive_nats; }
  [[nodiscard]] bool is_tree_like() const {
    return static_cast<double>(graph_.size()) <= constants_.tree_like_edges * graph_.order();
  }

  // Local moves see a community through its short cycles. A large graph with few of those has at most a few
  // large communities: it hardly contracts, and the embedding is far quicker.
  [[nodiscard]] bool suits_embedding() const {
    if (job_.executor.distributes(graph_)) return true;
    if (is_small() || is_tree_like() || is_bipartite() || graph_.order() < large_order) return false;
    if (is_root() && graph_.size() <= constants_.swept_edges) return false;
    return estimate_communities(graph_, job_.seed) <= constants_.few_communities;
  }

  // The Bethe Hessian misses structure in a dense graph of even weights, so its "no" is trusted only without
  // weights.
  [[nodiscard]] bool embedding_settles_it() const {
    if (is_bipartite()) return false;
    if (job_.executor.distributes(graph_)) return true;
    if (record_.has_signal == false && !graph_.weighted()) return true;
    return is_decisive(spectral_) && record_.silhouette >= constants_.clean_silhouette &&
           !is_plateau(record_.values);
  }

  bool spectral_may_win() {
    if (!is_root()) {
      // Degrees above the structural cutoff give any cluster an informative eigenvalue, which only a rewiring
      // test could dismiss.
      return is_major() && is_small() && !is_decisive(sweep_) && !is_tree_like() && !is_bipartite() &&
             graph_.order() >= least_embedded_size && !exceeds_structural_cutoff(graph_);
    }
    if (graph_.order() < large_order) return true;
    if (is_decisive(sweep_) && !is_small() &&
        (is_tree_like() || sweep_.nats > constants_.unbeatable_nats * static_cast<double>(graph_.size())))
      return false;
    // A few rough passes, which also give the scree plot.
    EmbedOptions preview = rough_embedding(constants_.rough_window, job_.seed);
    preview.tolerance = constants_.rough_tolerance;
    SphereEmbedding rough = embed_on_sphere(embedding_job(), preview);
    record_.values = rough.spectrum.values;
    record_.residuals = rough.spectrum.residuals;
    if (!is_decisive(sweep_)) return !is_tree_like();
    if (!is_small() && !may_link_outward(record_.values)) return false;
    Split trial = cluster_embedding(embedding_job(), std::move(rough));
    record_.tried = std::move(trial.record.tried);
    return beats_sweep(judged(std::move(trial.blocks)));
  }

  // Outward groups need a negative eigenvalue that outweighs the communities'. Singular values have no sign.
  [[nodiscard]] bool may_link_outward(std::span<const double> values) const {
    return !is_bipartite() && (graph_.directed() || values[1] < 0);
  }

  const Graph& embedded_graph() {
    if (!capped_) capped_ = cap_weights(job_.graph, job_.context);
    return *capped_;
  }

  SplitJob embedding_job() {
    return {embedded_graph(), job_.options, job_.seed, job_.context, job_.executor};
  }

  const Network& network() {
    if (!network_) network_ = network_of(graph_, job_.context);
    return *network_;
  }

  void propose_by_sweep() {
    Sweep sweep = sweep_resolutions(network(), is_major(), constants_, random_, job_.context);
    sweep_ = {Proposer::sweep, std::move(sweep.anchor.blocks), sweep.anchor.nats};
    if (constants_.sparse_cuts) sparse_cut_ = std::move(sweep.sparse_cut);
  }

  void propose_spectral() {
    Split found = propose_by_embedding(
        embedding_job(), is_root() || !is_small() ? constants_.window : constants_.rough_window);
    record_ = std::move(found.record);
    spectral_ = judged(std::move(found.blocks));
  }

  Proposal judged(Partition blocks) {
    // An embedding parts the two sides of each community, and modularity puts them together again.
    if (is_bipartite() && blocks.count > 1) {
      const Partition pairs = move_nodes(contract(network(), blocks, job_.context),
                                         Partition::singletons(blocks.count), 1, random_, job_.context);
      blocks = composed(std::move(blocks), pairs);
    }
    if (blocks.count < 2) return {};
    auto groups = sum_groups(graph_, blocks, job_.context);
    if (std::ranges::count(outward_blocks(groups), true) > 0) {
      if (is_tree_like() || is_bipartite()) return {};
      const double nats = by_pairs_.nats_saved(blocks);
      return {Proposer::outward, std::move(blocks), nats};
    }
    Partition connected = absorb_strays(network(), blocks, job_.context);
    if (connected != blocks) groups = sum_groups(graph_, connected, job_.context);
    return {Proposer::spectral, std::move(connected),
            nats_saved(groups, dispersion(groups, graph_.direction()))};
  }

  [[nodiscard]] bool beats_sweep(const Proposal& one) const {
    const bool outward = one.proposer == Proposer::outward;
    return is_decisive(one) &&
           one.nats >= sweep_.nats * (outward ? constants_.outward_margin : constants_.spectral_margin);
  }

  Split choose() {
    if (beats_sweep(spectral_)) return significant(balance_against(spectral_.blocks).value_or(spectral_));
    if (is_decisive(sweep_)) return significant(sweep_);
    if (sparse_cut_) return {*std::move(sparse_cut_), {Proposer::cut, Evidence::separable}};
    if (const auto vouched = second_opinion()) return significant(*vouched);
    return {Partition::whole(graph_.order())};
  }

  // In a near-tree the judge may part one or two communities and miss the rest, so the rest is asked too.
  std::optional<Proposal> second_opinion() {
    if (!constants_.second_opinions || !(is_root() || (is_major() && is_tree_like()))) return std::nullopt;
    if (spectral_.blocks.count > 1 && !is_tree_like() && !is_bipartite() &&
        passes_stop_test(embedded_graph(), job_.context, job_.executor.value_solver()))
      return spectral_;
    if (auto blocks =
            is_small() ? modular_beyond_chance({graph_, job_.options, job_.seed, job_.context, job_.executor})
                       : std::nullopt)
      return Proposal{Proposer::sweep, *std::move(blocks)};
    return balance_against(Partition::whole(graph_.order()));
  }

  // Groups of senders and of receivers differ only in their degrees. The embedding hardly shows that and the
  // judge ignores it, so they have a test of their own.
  [[nodiscard]] std::optional<Proposal> balance_against(const Partition& rival) const {
    auto blocks = is_root() && constants_.second_opinions && !is_bipartite()
                      ? senders_and_receivers(job_, rival)
                      : std::nullopt;
    return blocks ? std::optional(Proposal{Proposer::balance, *std::move(blocks)}) : std::nullopt;
  }

  // The winner, with the levels that come with it.
  Split significant(const Proposal& winner) {
    std::vector<Tier> tiers;
    const auto add = [&](std::vector<Partition> levels, Proposer proposer) {
      for (Partition& level : levels) tiers.push_back({std::move(level), {proposer, Evidence::significant}});
    };
    if (winner.proposer == Proposer::outward) {
      add(outward_levels(embedding_job(), winner.blocks, by_pairs_), winner.proposer);
      record_.nats = by_pairs_.nats_saved(tiers.front().blocks);
    } else {
      // Blocks that a second opinion accepted are kept as they are, because the judge sees nothing in them.
      const bool rejoins =
          constants_.rejoin_pieces && winner.proposer == Proposer::sweep && is_decisive(winner);
      add(levels_from(network(), winner.blocks, rejoins, constants_, random_, job_.context), Proposer::sweep);
      tiers.back().verdict.method = winner.proposer;
    }
    Split split{ordered_by_size(std::move(tiers.front().blocks)), tiers.front().verdict};
    tiers.erase(tiers.begin());
    split.finer = std::move(tiers);
    return split;
  }

  const SplitJob& job_;
  Graph graph_;  // As it is judged. The job's own is embedded.
  const SearchConstants& constants_;
  Random random_;
  PairJudge by_pairs_{graph_, job_.seed, job_.context};
  std::optional<Graph> capped_;  // Both are made when they are first needed.
  std::optional<Network> network_;
  Proposal sweep_;
  Proposal spectral_;
  std::optional<Partition> sparse_cut_;
  SplitRecord record_;
};

}  // namespace

Split search(const SplitJob& job) {
  return Search(job).run();
}

}  // namespace strata
