#include "figure_output.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <unistd.h>

namespace strata::app {
namespace {

std::optional<draw::Format> format_named(std::string_view name) {
  if (name == "svg") return draw::Format::svg;
  if (name == "png") return draw::Format::png;
  return name == "pdf" ? std::optional(draw::Format::pdf) : std::nullopt;
}

// Before any `.gz` or `.zst`, in small letters and without its dot.
std::string extension_of(std::filesystem::path path) {
  if (path.extension() == ".gz" || path.extension() == ".zst") path = path.stem();
  std::string extension = path.extension().string().erase(0, 1);
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extension;
}

}  // namespace

void FigureOutput::declare(Flags& flags) {
  flags.group("The figure");
  path_ = "-";
  flags.output("-o,--output", path_, "A .svg, .png or .pdf file (default: SVG on standard output)");
  flags.custom("--format", "NAME", "svg, png or pdf, whatever the file's name",
               [this](const std::string& value) {
                 format_ = format_named(value);
                 if (!format_) throw OptionError(fmt::format("'{}' is not one of svg, png, pdf", value));
               });
  flags.text("--title", "TEXT", title_, "A heading above it");
  flags.custom("--width", "MM", "Scale it, text and all, to so many millimetres",
               [this](const std::string& value) { width_ = parse_real(value, 10, 5000); });
  flags.count("--dpi", dots_per_inch_, 10, "The resolution of a PNG (default: 300)");
}

draw::Format FigureOutput::format() const {
  if (format_) return *format_;
  const std::string extension = extension_of(path_);
  if (const auto format = format_named(extension.empty() ? "svg" : extension)) return *format;
  throw OptionError(
      fmt::format("--output: a figure is .svg, .png or .pdf, and not .{}; or give --format", extension));
}

void FigureOutput::check() const {
  if (format() != draw::Format::png && dots_per_inch_)
    throw OptionError("--dpi has no effect except on a PNG");
  if (path_ == "-" && isatty(STDOUT_FILENO) != 0)
    throw OptionError("a figure cannot be shown on a terminal; give -o FILE.svg, .png or .pdf");
}

void FigureOutput::write(draw::Figure figure, std::vector<OutputJob> others, const Run& run) const {
  figure.add_title(title_);
  draw::RenderOptions options{format(), width_};
  if (dots_per_inch_) options.dots_per_inch = static_cast<double>(*dots_per_inch_);
  others.push_back(text_output(path_, draw::render(figure, options, run.context)));
  write_results(others, run);
}

}  // namespace strata::app
