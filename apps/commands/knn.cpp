
#include "cli/tree_inputs.hpp"
#include "commands/commands.hpp"
#include "io/text/tsv.hpp"
#include "strata/metric/neighbours.hpp"

namespace strata::app {
namespace {

class Knn final : public Command {
  About declare(Flags& flags) override {
    flags.count("--neighbors,--neighbours", options_.count, {1, 10'000}, "How many each point links to");
    flags
        .toggle("--approximate", options_.approximate,
                "Search by NN-descent, which is quick in many dimensions but may miss a few")
        .excludes({"--distances"});
    flags.toggle("--mutual", mutual_, "Link two points only if each is a neighbour of the other");
    flags.toggle("--with-distance", with_distance_, "Add a column of distances, which are no weights");
    flags.main_output(output_);
    input_.declare(flags);
    return {"knn", "Link each point of a table to its nearest neighbours, as an edge list",
            "strata embed data/nested.tsv | strata knn - --neighbors 10 | strata detect - -o out"};
  }

  void execute(const Run& run) override {
    input_.check();
    if (!input_.given()) throw OptionError("there is nothing to link; give POINTS or --distances");
    options_.seed = run.seed;
    const auto found = input_.has_points() ? among_points(run) : among_distances(run);
    write_results({{output_, [&](Output& output) { write(output, found.first, found.second, run.context); }}},
                  run);
  }

  [[nodiscard]] std::pair<NodeNames, Matrix<Neighbour>> among_points(const Run& run) const {
    auto [names, space] = input_.read_space(run);
    if (options_.approximate) {
      run.context.note("the neighbours are approximate");
    } else if (space.points.rows() > 200'000 && space.points.columns() > 10) {
      run.context.note(
          "in so many dimensions an exact search may compare every pair; --approximate is far quicker");
    }
    return {std::move(names), nearest_neighbours(space, options_, run.context)};
  }

  [[nodiscard]] std::pair<NodeNames, Matrix<Neighbour>> among_distances(const Run& run) const {
    auto [names, distances] = input_.read_distances(run);
    return {std::move(names), nearest_neighbours(*distances, options_.count, run.context)};
  }

  void write(Output& output, const NodeNames& names, const Matrix<Neighbour>& nearest,
             const Context& context) const {
    output.write(with_distance_ ? "source\ttarget\tdistance\n" : "source\ttarget\n");
    write_rows(output, names.size(), context, [&](std::size_t point, Tsv& tsv) {
      const auto write_arc = [&](const Neighbour& neighbour) {
        tsv.first_end(names[point]).cell(names[neighbour.point]);
        (with_distance_ ? tsv.cell(neighbour.distance) : tsv).end_row();
      };
      bool linked = false;
      for (const Neighbour& neighbour : nearest.row(point)) {
        if (mutual_ && std::ranges::count(nearest.row(neighbour.point), point, &Neighbour::point) == 0)
          continue;
        write_arc(neighbour);
        linked = true;
      }
      // A loop keeps the point in the graph.
      if (!linked) write_arc({0, static_cast<Node>(point)});
    });
  }

  DistanceInput input_;
  NeighbourOptions options_;
  bool mutual_ = false;
  bool with_distance_ = false;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_knn() {
  return std::make_unique<Knn>();
}

}  // namespace strata::app
