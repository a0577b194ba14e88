// The rows of a delimited table, one at a time.
#pragma once

#include <span>

#include "io/layout.hpp"
#include "io/text_blocks.hpp"

namespace strata {

class TableReader {
 public:
  /// `id_columns` is as for `find_layout`.
  TableReader(ByteSource& source, std::size_t id_columns, const TextOptions& options, const Context& context);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// Without the margin; empty if there is none.
  [[nodiscard]] std::span<const std::string> header() const;
  /// Without the margin.
  [[nodiscard]] std::size_t columns() const { return columns_; }

  /// Moves to the next row, which must have a field for each column. False at the end; a table without rows
  /// throws.
  bool next();

  [[nodiscard]] std::string_view field(std::size_t column) const {
    return splitter_.fields()[layout_.margin + column];
  }
  [[nodiscard]] std::string_view id() const;
  [[nodiscard]] double number(std::size_t column) const;
  [[nodiscard]] std::size_t line() const { return line_; }

  [[noreturn]] void fail(std::string_view cause) const { throw_at_line(source_.name(), line_, cause); }

 private:
  bool accept(std::string_view line);

  ByteSource& source_;
  const Context& context_;
  TextBlocks text_;
  std::string block_;
  std::string_view rest_;
  Layout layout_;
  FieldSplitter splitter_{blanks};
  std::size_t columns_ = 0;
  std::size_t line_ = 0;
  bool any_rows_ = false;
};

}  // namespace strata
