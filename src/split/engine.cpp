#include "strata/split/engine.hpp"

#include "strata/metric/points.hpp"

namespace strata {
namespace {

class LocalEmbedding final : public EmbeddedGraph {
 public:
  explicit LocalEmbedding(Embedding<float> embedding)
      : EmbeddedGraph(static_cast<const Spectrum&>(embedding)), points_(std::move(embedding.points)) {}

  [[nodiscard]] std::unique_ptr<PointSet> on_sphere(std::size_t parts,
                                                    const Context& context) const override {
    return std::make_unique<LocalPoints<Points>>(project_on_sphere(points_, context, parts));
  }

 private:
  Points points_;
};

}  // namespace

std::unique_ptr<EmbeddedGraph> held_here(Embedding<float> embedding) {
  return std::make_unique<LocalEmbedding>(std::move(embedding));
}

}  // namespace strata
