// Words and numbers for figures. Widths are those of Helvetica and its twins, Arial and Liberation Sans, from
// a table: no font is opened, so a figure is laid out alike on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace strata::draw {

/// Valid UTF-8 on one line: stray bytes and control characters become U+FFFD.
std::string printable(std::string_view text);

/// The same, safe as the text or a quoted attribute of XML and HTML.
std::string escaped(std::string_view text);

/// In points. Outside ASCII it is an estimate on the wide side.
double text_width(std::string_view text, double size);

/// If the text is wider than `most` points, its two ends around an ellipsis.
std::string fitted(std::string_view text, double size, double most);

/// The same, after dropping as many of its last items, which commas part, as that takes.
std::string fitted_list(std::string_view text, double size, double most);

/// As in `12,345`.
std::string count_text(std::uint64_t count);

/// As in `1 node` and `2 nodes`.
std::string counted(std::uint64_t count, std::string_view noun);

/// To so many significant digits, or its whole part, with a true minus sign, and an exponent only if it is
/// very large or small.
std::string number_text(double value, int digits);

}  // namespace strata::draw
