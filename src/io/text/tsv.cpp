#include "io/text/tsv.hpp"

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
#include "io/text/field_splitter.hpp"

namespace strata {
namespace {

template <class Piece, class TextOf>
void write_in_order(Output& output, std::size_t count, const Context& context,
                    const std::function<void(std::size_t, Piece&)>& format, TextOf text_of) {
  constexpr std::size_t rows_per_task = 1024;
  const std::size_t rows_per_wave = rows_per_task * 8 * context.threads;
  for (std::size_t wave = 0; wave < count; wave += rows_per_wave) {
    const std::size_t rows = std::min(rows_per_wave, count - wave);
    std::vector<Piece> pieces(ceil_div(rows, rows_per_task));
    parallel_ranges(context, rows, rows_per_task, [&](std::size_t begin, std::size_t end) {
      Piece piece;  // Not built in place, where it would share a cache line with another thread's.
      for (std::size_t row = begin; row < end; ++row) format(wave + row, piece);
      pieces[begin / rows_per_task] = std::move(piece);
    });
    for (const Piece& piece : pieces) output.write(text_of(piece));
    context.progress("writing", wave + rows, count);
  }
}

}  // namespace

Tsv& Tsv::cell(std::string_view text) {
  if (text.starts_with('"') || text.starts_with(' ') || text.ends_with(' ') ||
      text.starts_with(byte_order_mark) || text.find('\t') != std::string_view::npos) {
    return quoted(text);
  }
  text_.append(text) += '\t';
  return *this;
}

Tsv& Tsv::first_end(std::string_view id) {
  return is_comment(id) || id == "source" ? quoted(id) : cell(id);
}

Tsv& Tsv::quoted(std::string_view text) {
  text_ += '"';
  for (const char c : text) text_.append(c == '"' ? 2 : 1, c);
  text_ += "\"\t";
  return *this;
}

void write_rows(Output& output, std::size_t count, const Context& context,
                const std::function<void(std::size_t, Tsv&)>& format) {
  write_in_order(output, count, context, format, std::mem_fn(&Tsv::text));
}

void write_lines(Output& output, std::size_t count, const Context& context,
                 const std::function<void(std::size_t, std::string&)>& format) {
  write_in_order(output, count, context, format, std::identity());
}

}  // namespace strata
