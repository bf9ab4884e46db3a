#include "tools/attngen/svg.h"

#include <fmt/format.h>

#include <algorithm>

namespace attngen::cli {

void Svg::text(double x, double y, std::string_view words) {
  constexpr double kCharacterWidth = 7.5;
  body_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">)", x, y);
  for (const char& c : words)
    body_ += c == '&' ? "&amp;" : c == '<' ? "&lt;" : std::string_view(&c, 1);
  body_ += "</text>\n";
  right_ = std::max(right_, x + kCharacterWidth * words.size());
  bottom_ = std::max(bottom_, y);
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view colour) {
  body_ += fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\"/>\n", x, y,
      width, height, colour);
  right_ = std::max(right_, x + width);
  bottom_ = std::max(bottom_, y + height);
}

std::string Svg::document() const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0f}\" height=\"{:.0f}\" "
      "font-family=\"monospace\" font-size=\"12\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
      right_ + kMargin, bottom_ + kMargin, body_);
}

}  // namespace attngen::cli
