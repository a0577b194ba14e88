#include "strata/hierarchy/dissimilarity.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "strata/core/parallel.hpp"
#include "strata/hierarchy/kernel_statistic.hpp"
#include "strata/metric/points.hpp"
#include "strata/spectral/embed.hpp"

namespace strata {
namespace {

// Some nodes of one graph's embedding.
struct Sketch {
  Points points;
  std::vector<double> values;
  DimensionChoice choice;

  // The sign of an eigenvalue in the noise is chance, and must not set two graphs apart.
  [[nodiscard]] bool is_negative(std::size_t axis) const { return axis < choice.signals && values[axis] < 0; }

  [[nodiscard]] Axes axes(std::size_t dimension) const {
    Axes axes{.halves = points.columns() / values.size()};
    for (std::size_t axis = 0; axis < std::min(dimension, values.size()); ++axis) {
      ++(is_negative(axis) ? axes.negative : axes.positive);
    }
    return axes;
  }

  // The first `dimension` axes, sorted into their kinds and padded with zeros.
  [[nodiscard]] Points cloud(std::size_t dimension, const Axes& common) const {
    Points cloud(points.rows(), common.halves * common.dimension());
    std::size_t next_positive = 0;
    std::size_t next_negative = common.positive;
    for (std::size_t axis = 0; axis < std::min(dimension, values.size()); ++axis) {
      const std::size_t place = is_negative(axis) ? next_negative++ : next_positive++;
      for (std::size_t row = 0; row < points.rows(); ++row) {
        for (std::size_t half = 0; half < common.halves; ++half) {
          cloud(row, half * common.dimension() + place) = points(row, half * values.size() + axis);
        }
      }
    }
    return cloud;
  }
};

Sketch sketch(const Graph& graph, std::size_t window, std::size_t sample_size, Seed seed,
              const Context& context) {
  const Embedding<float> embedding =
      embed(graph, {.dimension = window, .tolerance = 0.02, .negligible = 0.05, .seed = seed}, context);
  const Sample sample = stratified_sample(Partition::whole(graph.order()), sample_size, seed);
  return {embedding.points.select_rows(sample.rows), embedding.values,
          choose_dimension(graph, embedding.values, {.rewirings = 0, .seed = seed}, context)};
}

// Many graphs make many pairs, and each then gets less work.
std::size_t sample_size_for(std::size_t graphs) {
  return std::clamp<std::size_t>(16'000 / graphs, 300, 2000);
}
std::size_t starts_for(std::size_t pairs) {
  return std::clamp<std::size_t>(600 / pairs, 1, 8);
}

}  // namespace

std::vector<Label> comparable_clusters(std::span<const ClusterSummary> summaries,
                                       std::vector<Label> candidates, const DissimilarityOptions& options) {
  std::erase_if(candidates,
                [&](Label c) { return summaries[c].order < options.min_size || summaries[c].size == 0; });
  std::ranges::stable_sort(candidates, std::greater{}, [&](Label c) { return summaries[c].order; });
  candidates.resize(std::min(candidates.size(), options.max_clusters));
  std::ranges::sort(candidates);
  return candidates;
}

Dissimilarity cloud_dissimilarity(std::vector<Points> clouds, const Axes& axes, Seed seed,
                                  const Context& context) {
  const std::size_t count = clouds.size();
  Dissimilarity result{Matrix<double>(count, count), axes.dimension(), 0};
  if (count < 2) return result;

  // The statistic does not depend on the unit of length, but float's range does.
  float unit = std::numeric_limits<float>::min();
  for (const Points& cloud : clouds) {
    for (const float x : cloud.cells()) unit = std::max(unit, std::abs(x));
  }
  parallel_for(context, count, [&](std::size_t i) {
    for (float& x : clouds[i].cells()) x /= unit;
    clouds[i] = standard_position(clouds[i], axes);
  });
  const double bandwidth = median_distance(clouds);
  result.bandwidth = bandwidth * unit;

  std::vector<KernelSample> samples(count);
  std::vector<Landmarks> landmarks(count);
  parallel_for(context, count, [&](std::size_t i) {
    samples[i] = KernelSample(clouds[i], bandwidth);
    landmarks[i] = find_landmarks(clouds[i], seed, context);
  });
  const std::size_t pairs = count * (count - 1) / 2;
  std::atomic<std::size_t> done = 0;
  parallel_for(context, count * count, [&](std::size_t cell) {
    const std::size_t i = cell / count;
    const std::size_t j = cell % count;
    if (i >= j) return;
    const Matrix<double> map = align(landmarks[i], landmarks[j], axes, {bandwidth, starts_for(pairs), seed});
    result.matrix(i, j) = result.matrix(j, i) =
        std::max(0.0, samples[i].statistic(samples[j], apply_map(clouds[j], map)));
    context.progress("comparing", ++done, pairs);
  });
  return result;
}

Dissimilarity dissimilarity(std::span<const Graph> graphs, const DissimilarityOptions& options, Seed seed,
                            const Context& context) {
  const std::size_t count = graphs.size();
  if (count < 2) return {Matrix<double>(count, count), 0, 0};
  const std::size_t window = std::max(options.window, options.dimension.value_or(0));
  std::vector<Sketch> sketches(count);
  std::atomic<std::size_t> done = 0;
  parallel_jobs(context, graph_sizes(graphs), [&](std::size_t i, const Context& job) {
    sketches[i] = sketch(graphs[i], window, sample_size_for(count), seed, job);
    context.progress("re-embedding", ++done, count);
  });

  std::size_t dimension = 0;
  for (const Sketch& one : sketches) {
    dimension =
        std::max(dimension, std::min(one.values.size(), options.dimension.value_or(one.choice.dimension)));
  }
  Axes common;
  for (const Sketch& one : sketches) {
    const Axes own = one.axes(dimension);
    common = {std::max(common.positive, own.positive), std::max(common.negative, own.negative), own.halves};
  }
  std::vector<Points> clouds(count);
  std::ranges::transform(sketches, clouds.begin(),
                         [&](const Sketch& one) { return one.cloud(dimension, common); });
  Dissimilarity result = cloud_dissimilarity(std::move(clouds), common, seed, context);
  result.dimension = dimension;
  return result;
}

}  // namespace strata
