#include "models/pair_counts.hpp"

#include <bit>
#include <utility>

namespace strata {

PairCounts::PairCounts(Label rows, Label columns, std::size_t affordable) : columns_(columns) {
  if (rows * columns_ <= affordable) {
    array_.resize(rows * columns_);
  } else {
    tables_.resize(rows);
  }
}

void PairCounts::Table::add(Label column, Count amount) {
  if (3 * (used + 1) > 2 * cells.size()) rebuild(1);
  Cell& cell = cells[place_of(column)];
  used += cell.column == unassigned ? 1 : 0;
  cell = {column, cell.count + amount};
}

void PairCounts::Table::rebuild(std::size_t more) {
  used = std::ranges::count_if(cells, [](Cell cell) { return cell.count != 0; });
  const std::vector<Cell> old =
      std::exchange(cells, std::vector<Cell>(std::bit_ceil(2 * (used + more) + 1), {unassigned, 0}));
  for (const Cell cell : old) {
    if (cell.count != 0) cells[place_of(cell.column)] = cell;
  }
}

}  // namespace strata
