#include "strata/hierarchy/engine.hpp"

#include <numeric>

#include "strata/metric/points.hpp"

namespace strata {
namespace {

class LocalEmbedding final : public EmbeddedGraph {
 public:
  explicit LocalEmbedding(Embedding<float> embedding)
      : EmbeddedGraph(static_cast<const Spectrum&>(embedding)), points_(std::move(embedding.points)) {}

  [[nodiscard]] std::unique_ptr<PointSet> on_sphere(std::size_t dimension, std::size_t parts,
                                                    const Context& context) const override {
    return std::make_unique<LocalPoints<Points>>(
        dimension == spectrum().dimension
            ? project_on_sphere(points_, context, parts)
            : project_on_sphere(leading_axes(dimension, context), context, parts));
  }

  [[nodiscard]] std::vector<double> squared_lengths() const override {
    std::vector<double> lengths(points_.rows());
    for (std::size_t node = 0; node < lengths.size(); ++node) {
      const auto row = points_.row(node);
      lengths[node] = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    }
    return lengths;
  }

 private:
  [[nodiscard]] Points leading_axes(std::size_t dimension, const Context& context) const {
    const std::size_t width = spectrum().dimension;
    const std::size_t halves = points_.columns() / width;
    Buffer<float> cells = context.buffer<float>(points_.rows() * halves * dimension);
    for (std::size_t half = 0; half < points_.rows() * halves; ++half)
      std::copy_n(&points_.cells()[half * width], dimension, &cells[half * dimension]);
    return {points_.rows(), halves * dimension, std::move(cells)};
  }

  Points points_;
};

}  // namespace

std::unique_ptr<EmbeddedGraph> held_here(Embedding<float> embedding) {
  return std::make_unique<LocalEmbedding>(std::move(embedding));
}

}  // namespace strata
