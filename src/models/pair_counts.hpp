// A matrix of counts that change: a plain array where that is small, and else a hash table for each row.
#pragma once

#include <vector>

#include "models/counts.hpp"

namespace strata {

class PairCounts {
 public:
  PairCounts() = default;
  /// An array is used if it has at most `affordable` cells.
  PairCounts(Label rows, Label columns, std::size_t affordable);

  Count operator()(Label row, Label column) const {
    if (tables_.empty()) return array_[row * columns_ + column];
    const Table& table = tables_[row];
    return table.cells.empty() ? 0 : table.cells[table.place_of(column)].count;
  }

  void add(Label row, Label column, Count amount) {
    if (tables_.empty()) {
      array_[row * columns_ + column] += amount;
    } else {
      tables_[row].add(column, amount);
    }
  }

  /// Makes room in a row, so that filling it does not move it.
  void reserve(Label row, std::size_t cells) {
    if (!tables_.empty()) tables_[row].rebuild(cells);
  }

  /// Calls `visit(column, count)` on the cells that are not 0.
  template <class Visit>
  void for_each_in_row(Label row, Visit visit) const {
    if (!tables_.empty()) {
      for (const Cell cell : tables_[row].cells) {
        if (cell.count != 0) visit(cell.column, cell.count);
      }
      return;
    }
    const Count* counts = array_.data() + row * columns_;
    for (Label column = 0; column < columns_; ++column) {
      if (counts[column] != 0) visit(column, counts[column]);
    }
  }

 private:
  // Open addressing. A cell that falls to 0 keeps its place until the table is rebuilt.
  struct Table {
    std::vector<Cell> cells;
    std::size_t used = 0;

    [[nodiscard]] std::size_t place_of(Label column) const {
      const std::size_t mask = cells.size() - 1;
      std::size_t place = (column * std::uint64_t{0x9e3779b97f4a7c15} >> 32) & mask;
      while (cells[place].column != column && cells[place].column != unassigned) place = (place + 1) & mask;
      return place;
    }

    void add(Label column, Count amount);
    void rebuild(std::size_t more);
  };

  std::size_t columns_ = 0;
  std::vector<Count> array_;
  std::vector<Table> tables_;
};

}  // namespace strata
