// Rows of tab-separated cells. Numbers are as short as they can be and still read back exactly.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>

#include "io/stream/output.hpp"

namespace strata {

class Tsv {
 public:
  /// Text is quoted, as in CSV, only if it would not read back otherwise.
  Tsv& cell(std::string_view text);
  Tsv& quoted(std::string_view text);
  /// An id that begins a row of an edge list. It is also quoted if it would begin a comment or a second
  /// header.
  Tsv& first_end(std::string_view id);

  template <class Number>
    requires std::integral<Number> || std::floating_point<Number>
  Tsv& cell(Number number) {
    std::array<char, 32> digits;  // NOLINT(*-member-init): cleared, it would cost as much as the formatting.
    text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr) += '\t';
    return *this;
  }

  template <class T>
  Tsv& cell(const std::optional<T>& value) {
    return value ? cell(*value) : cell("NA");
  }

  template <class Range>
  Tsv& cells(const Range& values) {
    for (const auto& value : values) cell(value);
    return *this;
  }

  /// The text of another table's unfinished row.
  Tsv& ready_cells(std::string_view text) {
    text_ += text;
    return *this;
  }

  void end_row() { text_.back() = '\n'; }

  /// Adds the cells, and ends the row.
  template <class... Cells>
  Tsv& row(const Cells&... values) {
    (cell(values), ...);
    end_row();
    return *this;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// Calls `format(i, tsv)` for every i below `count`, in parallel, and writes the rows in order.
void write_rows(Output& output, std::size_t count, const Context& context,
                const std::function<void(std::size_t, Tsv&)>& format);

/// The same for any text, which `format` appends.
void write_lines(Output& output, std::size_t count, const Context& context,
                 const std::function<void(std::size_t, std::string&)>& format);

}  // namespace strata
