#include "draw/text.hpp"

#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <glib.h>

namespace strata::draw {
namespace {

constexpr std::string_view replacement = "\uFFFD";
constexpr std::string_view ellipsis = "\u2026";
constexpr std::string_view minus = "\u2212";

// From the space to the tilde, in thousandths of the size.
constexpr std::array<std::uint16_t, 95> ascii_widths{
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333,  278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667,  611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278,  556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,  500, 334, 260, 334, 584};

struct Letter {
  std::string_view bytes;
  double width = 0;
};

double width_of(gunichar code) {
  if (code < 0x7f) return ascii_widths[code - ' '] / 1000.0;
  if (g_unichar_iszerowidth(code) != 0) return 0;
  if (code == 0x2212 || code == 0xd7) return 0.584;
  if (code < 0x530) return g_unichar_isupper(code) != 0 ? 0.8 : 0.62;  // Latin, Greek and Cyrillic.
  return code > 0xffff ? 1.25 : 1;
}

template <class Visit>
void for_each_letter(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const gunichar code = g_utf8_get_char_validated(text.data(), text.size());
    const bool valid = code <= 0x10ffff;
    const std::size_t length = valid ? g_unichar_to_utf8(code, nullptr) : 1;
    // XML forbids the last two of the first plane.
    const bool shown = valid && g_unichar_iscntrl(code) == 0 && code != 0xfffe && code != 0xffff;
    visit(shown ? Letter{text.substr(0, length), width_of(code)} : Letter{replacement, 1});
    text.remove_prefix(length);
  }
}

std::string with_commas(std::string digits) {
  const std::size_t whole = std::min(digits.size(), digits.find('.'));
  for (std::size_t at = whole; at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  for_each_letter(text, [&](const Letter& letter) { result += letter.bytes; });
  return result;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      result += c;
    } else {
      result += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return result;
}

double text_width(std::string_view text, double size) {
  double width = 0;
  for_each_letter(text, [&](const Letter& letter) { width += letter.width; });
  return width * size;
}

// Names that share a beginning often differ at the end.
std::string fitted(std::string_view text, double size, double most) {
  if (text_width(text, size) <= most) return printable(text);
  std::vector<Letter> letters;
  for_each_letter(text, [&](const Letter& letter) { letters.push_back(letter); });
  double room = most / size - 1;
  std::string head;
  std::string tail;
  for (std::size_t first = 0, end = letters.size(); first < end;) {
    const bool from_front = head.size() <= 2 * tail.size();
    const Letter& letter = from_front ? letters[first++] : letters[--end];
    room -= std::max(letter.width, 0.1);
    if (room < 0) break;
    from_front ? head.append(letter.bytes) : tail.insert(0, letter.bytes);
  }
  return head.append(ellipsis).append(tail);
}

std::string fitted_list(std::string_view text, double size, double most) {
  std::string shown(text);
  while (text_width(shown, size) > most && text.find(", ") != std::string_view::npos) {
    text = text.substr(0, text.rfind(", "));
    shown = std::string(text) + ", …";
  }
  return fitted(text_width(shown, size) > most ? text : shown, size, most);
}

std::string count_text(std::uint64_t count) {
  return with_commas(std::to_string(count));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string number_text(double value, int digits) {
  if (value == 0) return "0";
  const std::string sign(value < 0 ? minus : "");
  const std::string scientific = fmt::format("{:.{}e}", std::abs(value), digits - 1);
  const std::size_t e = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(e + 1));
  if (exponent >= -4 && exponent < 9)
    return sign + with_commas(fmt::format("{:.{}f}", std::abs(value), std::max(0, digits - 1 - exponent)));
  return fmt::format("{}{}e{}{}", sign, scientific.substr(0, e), exponent < 0 ? minus : "",
                     std::abs(exponent));
}

}  // namespace strata::draw
