#include "models/units.hpp"

#include <unordered_map>

namespace strata {

Units units_of(const Graph& graph) {
  Units units;
  units.sides = graph.directed() ? 2 : 1;
  units.links[0] = CountRows(graph.out());
  if (graph.directed()) units.links[1] = CountRows(graph.in());
  units.loops.assign(graph.order(), 0);
  units.sizes.assign(graph.order(), 1);
  std::array<std::unordered_map<Count, Label>, 2> kinds;
  for (Node node = 0; node < graph.order(); ++node) {
    for (std::size_t side = 0; side < units.sides; ++side) {
      const auto [kind, is_new] = kinds[side].try_emplace(units.stubs(node, side), units.degree_kinds);
      units.degree_kinds += is_new ? 1 : 0;
      units.degrees.add({kind->second, 1});
    }
    units.degrees.end_row();
    units.edges += units.stubs(node, 0);
  }
  units.edges /= static_cast<Count>(graph.arcs_per_edge());
  return units;
}

Units contract(const Units& units, const Partition& blocks) {
  Units merged{units.sides, units.degree_corrected, {}, {}, {}, {}, units.degree_kinds, units.edges};
  const Grouping grouping(blocks);
  CountTally row(std::max(blocks.count, units.degree_kinds));
  const auto end_row = [&](CountRows& rows, Label left_out) {
    for (const Label column : row.touched()) {
      if (column != left_out) rows.add({column, row[column]});
    }
    rows.end_row();
    row.clear();
  };
  for (Label block = 0; block < blocks.count; ++block) {
    const auto members = grouping.members(block);
    Count loops = 0;
    for (std::size_t side = 0; side < units.sides; ++side) {
      for (const Node unit : members) {
        for (const Cell link : units.links[side][unit]) row.add(blocks.labels[link.column], link.count);
      }
      loops += row[block];
      end_row(merged.links[side], block);
    }
    loops /= 2;  // Each was seen from both ends.
    Count size = 0;
    for (const Node unit : members) {
      loops += units.loops[unit];
      size += units.sizes[unit];
      if (!units.degree_corrected) continue;
      for (const Cell kind : units.degrees[unit]) row.add(kind.column, kind.count);
    }
    end_row(merged.degrees, unassigned);
    merged.loops.push_back(loops);
    merged.sizes.push_back(size);
  }
  return merged;
}

Units as_upper_units(Units blocks) {
  blocks.degree_corrected = false;
  blocks.degree_kinds = 0;
  for (Count& size : blocks.sizes) size = std::min(size, 1);
  return blocks;
}

Nesting compacted(Nesting nesting) {
  for (std::size_t level = 0; level < nesting.size(); ++level) {
    std::vector<Label> numbers(nesting[level].count, unassigned);
    std::vector<Label> parents;
    Label count = 0;
    for (Label& label : nesting[level].labels) {
      if (numbers[label] == unassigned) {
        numbers[label] = count++;
        if (level + 1 < nesting.size()) parents.push_back(nesting[level + 1].labels[label]);
      }
      label = numbers[label];
    }
    nesting[level].count = count;
    if (level + 1 < nesting.size()) nesting[level + 1].labels = std::move(parents);
  }
  return nesting;
}

Units units_at(const Units& units, const Nesting& nesting, std::size_t level) {
  if (level == 0) return units;
  Units upper = as_upper_units(contract(units, nesting[0]));
  for (std::size_t below = 1; below < level; ++below) upper = as_upper_units(contract(upper, nesting[below]));
  return upper;
}

}  // namespace strata
