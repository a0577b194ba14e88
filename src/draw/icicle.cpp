// A hierarchy as an icicle plot.
#include <fmt/format.h>

#include "core/checks.hpp"
#include "draw/axes.hpp"
#include "draw/colours.hpp"
#include "draw/text.hpp"
#include "strata/core/error.hpp"
#include "strata/draw/plots.hpp"

namespace strata::draw {
namespace {

constexpr double thinnest = 1.6;

double height_for(const Hierarchy& hierarchy) {
  return std::clamp(18 * static_cast<double>(std::ranges::count(hierarchy.clusters, 0, &Cluster::children)),
                    120.0, 420.0);
}

// Labels need wider columns.
double width_for(const Hierarchy& hierarchy, std::size_t columns) {
  const bool labelled =
      std::ranges::any_of(hierarchy.clusters, [](const Cluster& one) { return !one.label.empty(); });
  return std::clamp(440 / static_cast<double>(columns), 66.0, 90.0) * (labelled ? 1.5 : 1);
}

class IciclePainter {
 public:
  IciclePainter(const Hierarchy& hierarchy, const IcicleOptions& options)
      : clusters_(hierarchy.clusters),
        root_(clusters_[options.root]),
        levels_(options.levels),
        y_{{0, static_cast<double>(root_.summary.order)}, 0, height_for(hierarchy), true},
        width_(width_for(hierarchy, std::min(levels_, hierarchy.depth() - root_.level))) {}

  Figure paint() && {
    add_children(root_, 0, 0, {});
    add_y_axis(figure_, y_, -4, "Nodes");
    for (std::size_t column = 0; column < columns_; ++column) {
      figure_.write({{(static_cast<double>(column) + 0.5) * width_, -8},
                     fmt::format("Level {}", root_.level + column + 1),
                     title_size});
    }
    figure_.add_caption(std::string(any_merged_ ? "A pale band stands for clusters too thin to draw. " : "") +
                        (any_deeper_ ? "The hierarchy goes deeper than the last level shown." : ""));
    return std::move(figure_);
  }

 private:
  Box add_cell(std::size_t column, double first, double nodes, Colour colour, std::string tip) {
    const double left = static_cast<double>(column) * width_;
    const double seam = std::min(0.5, (y_(nodes) - y_(0)) / 6);
    const Box box{left + 0.75, y_(first) + seam, left + width_ - 0.75, y_(first + nodes) - seam};
    figure_.add({Path::around(box), {colour}, std::move(tip)});
    columns_ = std::max(columns_, column + 1);
    return box;
  }

  void add_name(const Cluster& cluster, const Box& box, Colour colour) {
    if (box.height() < 6.5) return;
    const double size = std::min(label_size, box.height() - 0.5);
    const std::string count = count_text(cluster.summary.order);
    const double room = box.width() - 6;
    const std::string name = fitted_list(cluster.caption(), size, room);
    const double spare = room - text_width(name, size) - text_width(count, size - 1);
    const bool stacked = spare < 5 && box.height() > 20;
    const double y = box.middle().y;
    figure_.write({{box.left + 3, stacked ? y - 4.5 : y}, name, size, Align::start}, colour);
    if (stacked) {
      figure_.write({{box.left + 3, y + 4.5}, count, size - 1, Align::start}, colour);
    } else if (spare >= 5) {
      figure_.write({{box.right - 3, y}, count, size - 1, Align::end}, colour);
    }
  }

  // A branch has one hue, which pales level by level.
  void add_children(const Cluster& parent, std::size_t column, double first, std::optional<Colour> branch) {
    if (column == levels_) {
      any_deeper_ = any_deeper_ || parent.children > 0;
      return;
    }
    std::vector<std::size_t> thin;
    for (std::size_t i = 0; i < parent.children; ++i) {
      const Cluster& child = clusters_[parent.first_child + i];
      const auto nodes = static_cast<double>(child.summary.order);
      if (y_(nodes) < thinnest) {
        thin.push_back(parent.first_child + i);
        continue;
      }
      const Colour hue = child.stop == Stop::left_over ? grey : branch.value_or(category_colour(i));
      const Colour colour = mixed(hue, white, 0.6 * (1 - std::pow(0.6, column)));
      const Box box = add_cell(column, first, nodes, colour,
                               child.caption() + ": " + counted(child.summary.order, "node"));
      add_name(child, box, legible_on(colour));
      add_children(child, column + 1, first, hue);
      first += nodes;
    }
    add_bands(std::move(thin), column, first, mixed(branch.value_or(faint_ink), white, 0.82));
  }

  // One band for the thin clusters, one for all their children, and so on.
  void add_bands(std::vector<std::size_t> thin, std::size_t column, double first, Colour colour) {
    for (; column < levels_; ++column) {
      double nodes = 0;
      std::vector<std::size_t> children;
      for (const std::size_t index : thin) {
        const Cluster& cluster = clusters_[index];
        nodes += static_cast<double>(cluster.summary.order);
        for (std::size_t i = 0; i < cluster.children; ++i) children.push_back(cluster.first_child + i);
      }
      if (y_(nodes) < thinnest / 4) break;
      any_merged_ = true;
      const Box box = add_cell(column, first, nodes, colour, counted(thin.size(), "small cluster"));
      if (box.height() >= 6.5) figure_.write({box.middle(), counted(thin.size(), "cluster"), 6}, faint_ink);
      thin = std::move(children);
    }
    any_deeper_ = any_deeper_ || (column == levels_ && !thin.empty());
  }

  const std::vector<Cluster>& clusters_;
  const Cluster& root_;
  std::size_t levels_;
  Axis y_;
  double width_;
  std::size_t columns_ = 0;
  bool any_merged_ = false;
  bool any_deeper_ = false;
  Figure figure_;
};

}  // namespace

Figure icicle_plot(const Hierarchy& hierarchy, const IcicleOptions& options) {
  validate(hierarchy);
  require_below(options.root, hierarchy.clusters.size(), "IcicleOptions::root");
  const Cluster& root = hierarchy.clusters[options.root];
  if (root.children == 0 || root.summary.order == 0 || options.levels == 0)
    throw InputError(fmt::format("there are no clusters inside {}", printable(root.name)));
  return IciclePainter(hierarchy, options).paint();
}

}  // namespace strata::draw
