// Figures as the bytes of a file. In SVG and PDF, text stays text.
#pragma once

#include "strata/core/context.hpp"
#include "strata/draw/figure.hpp"

namespace strata::draw {

enum class Format : std::uint8_t { svg, png, pdf };

struct RenderOptions {
  Format format = Format::svg;
  std::optional<double> width{};  ///< In millimetres. Everything is scaled to it, text too.
  double dots_per_inch = 300;     ///< Of a PNG.
};

/// A PNG of more pixels than this is refused.
inline constexpr double most_pixels = 200e6;

/// An SVG depends on the figure alone. A PNG or PDF depends on the machine's fonts too.
std::string render(const Figure& figure, const RenderOptions& options, const Context& context);

}  // namespace strata::draw
