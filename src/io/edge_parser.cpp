#include "io/edge_parser.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include <fmt/core.h>

#include "io/text_blocks.hpp"

namespace strata {
namespace {

constexpr double heaviest_weight = 1e100;  // Sums and squares of weights must stay finite.

// Reads a plain integer of up to 9 digits with no leading zero, and moves past it. Some byte must end the
// digits.
bool take_small_integer(const char*& at, Node& value) {
  const char* const begin = at;
  value = 0;
  for (Node digit = 0; (digit = static_cast<Node>(*at - '0')) < 10; ++at) value = 10 * value + digit;
  const auto digits = at - begin;
  return digits == 1 || (digits > 1 && digits <= 9 && *begin != '0');
}

class Parser {
 public:
  Parser(const Layout& layout, const EdgeColumns& columns)
      : layout_(layout), columns_(columns), splitter_(layout.delimiter) {}

  ParsedBlock parse(std::string_view text) {
    const bool plain = columns_.source == 0 && columns_.target == 1 && !columns_.weight;
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    block_.batch.edges.reserve(lines);
    if (columns_.weight) block_.batch.weights.reserve(lines);
    while (!text.empty() && !block_.fault) {
      ++block_.lines;
      if (!plain || !take_integer_pair(text)) block_.fault = parse_line(take_line(text));
    }
    return std::move(block_);
  }

 private:
  // Nearly every line of a large file is two small integers.
  bool take_integer_pair(std::string_view& text) {
    const char* at = text.data();
    Edge edge{};
    if (!take_small_integer(at, edge.source) || *at != layout_.delimiter) return false;
    ++at;
    if (!take_small_integer(at, edge.target)) return false;
    if (*at == '\r') ++at;
    if (*at++ != '\n') return false;
    text.remove_prefix(at - text.data());
    block_.largest_integer = std::max({block_.largest_integer, edge.source, edge.target});
    add(edge);
    return true;
  }

  std::optional<std::string> parse_line(std::string_view line) {
    if (is_comment(line)) return std::nullopt;
    if (const auto fault = splitter_.split(line)) return std::string(*fault);
    const auto& fields = splitter_.fields();
    const std::size_t width = splitter_.width();
    if (width == 0 || repeats_header(line)) return std::nullopt;
    if (width <= std::max(columns_.source, columns_.target) || fields[columns_.source].empty() ||
        fields[columns_.target].empty()) {
      return fmt::format("expected two ids separated by {}, and found {}", delimiter_name(layout_.delimiter),
                         excerpt(line));
    }
    if (has_broken_name(width)) {
      return fmt::format("{} has {} fields where other rows have {}; quote ids that hold {}", excerpt(line),
                         width, layout_.width, delimiter_name(layout_.delimiter));
    }
    block_.extra_columns = block_.extra_columns || width > columns_.needed();
    const Edge edge{token_of(fields[columns_.source]), token_of(fields[columns_.target])};
    if (!columns_.weight) {
      add(edge);
      return std::nullopt;
    }
    if (*columns_.weight >= width) return fmt::format("{} has no weight", excerpt(line));
    return add_weighted(edge, fields[*columns_.weight]);
  }

  // As where files were joined by `cat`. Among text ids the same words may well be an edge.
  [[nodiscard]] bool repeats_header(std::string_view line) const {
    return line == layout_.header_line && !layout_.first_rows.empty() &&
           is_integer(layout_.first_rows.front().back());
  }

  // As in "New York Boston", among rows of two names.
  [[nodiscard]] bool has_broken_name(std::size_t width) const {
    const auto& fields = splitter_.fields();
    if (width <= std::max(layout_.width, layout_.header.size())) return false;
    if (is_integer(fields[columns_.source]) && is_integer(fields[columns_.target])) return false;
    const std::string_view after =
        fields[std::min(width - 1, std::max(columns_.source, columns_.target) + 1)];
    return !parse_number(after) && !after.starts_with('{') &&
           !is_comment(after);  // NetworkX writes a dictionary.
  }

  std::optional<std::string> add_weighted(Edge edge, std::string_view field) {
    const auto weight = parse_number(field);
    if (!weight) return "the weight: " + number_fault(field);
    if (*weight < 0)
      return fmt::format("the weight {} is negative, and weights are strengths", excerpt(field));
    if (*weight > heaviest_weight)
      return fmt::format("the weight {} is above the limit of 1e100", excerpt(field));
    if (*weight == 0) {
      ++block_.rows;
      ++block_.zero_weights;
      block_.batch.edges.insert(block_.batch.edges.end(),
                                {{edge.source, edge.source}, {edge.target, edge.target}});
    } else {
      add(edge);
    }
    block_.batch.weights.resize(block_.batch.edges.size(), *weight);
    return std::nullopt;
  }

  void add(Edge edge) {
    ++block_.rows;
    block_.loops += edge.source == edge.target ? 1 : 0;
    block_.batch.edges.push_back(edge);
  }

  Node token_of(std::string_view id) {
    scratch_ = id;
    const char* at = scratch_.c_str();
    if (Node value = 0; take_small_integer(at, value) && *at == '\0') {
      block_.largest_integer = std::max(block_.largest_integer, value);
      return value;
    }
    const auto [entry, is_new] =
        tokens_.try_emplace(scratch_, first_name_token + static_cast<Node>(tokens_.size()));
    if (is_new) block_.names.push_back(id);
    return entry->second;
  }

  const Layout& layout_;
  const EdgeColumns& columns_;
  FieldSplitter splitter_;
  ParsedBlock block_;
  std::unordered_map<std::string, Node> tokens_;
  std::string scratch_;
};

}  // namespace

ParsedBlock parse_edges(std::string_view text, const Layout& layout, const EdgeColumns& columns) {
  return Parser(layout, columns).parse(text);
}

}  // namespace strata
