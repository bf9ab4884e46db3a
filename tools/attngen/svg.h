// A chart, drawn from text and rectangles.
#pragma once

#include <string>
#include <string_view>

namespace attngen::cli {

class Svg {
 public:
  static constexpr int kMargin = 12;
  static constexpr int kLine = 20;

  void text(double x, double y, std::string_view words);
  void rectangle(double x, double y, double width, double height, std::string_view colour);

  /// The whole file, just large enough for what was drawn.
  std::string document() const;

 private:
  std::string body_;
  double right_ = 0, bottom_ = 0;
};

}  // namespace attngen::cli
