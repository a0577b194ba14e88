#include "strata/io/newick.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

namespace strata {
namespace {

// `children(vertex)` is a number, `child(vertex, i)` a vertex, and `label(vertex, parent)` what follows a
// subtree.
template <class Children, class Child, class Describe>
std::string newick_text(std::size_t root, Children children, Child child, Describe label) {
  std::string text;
  std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}};  // Each vertex, and its children written.
  while (!path.empty()) {
    const auto [vertex, written] = path.back();
    if (written < children(vertex)) {
      text += written == 0 ? '(' : ',';
      ++path.back().second;
      path.emplace_back(child(vertex, written), 0);
      continue;
    }
    if (written > 0) text += ')';
    path.pop_back();
    text += label(vertex, path.empty() ? std::nullopt : std::optional(path.back().first));
  }
  return text + ";\n";
}

}  // namespace

std::string newick_name(std::string_view name) {
  const auto is_special = [](unsigned char c) {
    return c <= ' ' || std::string_view("()[]':;,_\"").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::none_of(name, is_special)) return std::string(name);
  std::string quoted = "'";
  for (const char c : name) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

std::string to_newick(const Dendrogram& tree, const NodeNames& leaves) {
  return newick_text(
      tree.leaves + tree.merges.size() - 1,
      [&](std::size_t vertex) { return vertex < tree.leaves ? 0U : 2U; },
      [&](std::size_t vertex, std::size_t i) {
        const Merge& merge = tree.merges[vertex - tree.leaves];
        return i == 0 ? merge.left : merge.right;
      },
      [&](std::size_t vertex, std::optional<std::size_t> parent) {
        const std::string name = vertex < tree.leaves ? newick_name(leaves[vertex]) : "";
        return parent ? fmt::format("{}:{}", name, tree.height(*parent) - tree.height(vertex)) : name;
      });
}

std::string to_newick(const Hierarchy& hierarchy) {
  const auto& clusters = hierarchy.clusters;
  return newick_text(
      0, [&](std::size_t vertex) { return clusters[vertex].children; },
      [&](std::size_t vertex, std::size_t i) { return clusters[vertex].first_child + i; },
      [&](std::size_t vertex, std::optional<std::size_t> parent) {
        return newick_name(clusters[vertex].name) + (parent ? ":1" : "");
      });
}

}  // namespace strata
