#include "tools/attngen/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace attngen::cli {
namespace {

constexpr std::size_t kBarColumns = 30;
constexpr const char* kEraseLine = "\r\033[K";

void write(const std::string& text) { std::fputs(text.c_str(), stderr); }

bool is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

ProgressBar::ProgressBar(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), on_terminal_(is_terminal()) {
  draw();
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs(kEraseLine, stderr);
}

void ProgressBar::advance(std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = done_;
  done_ = std::min(total_, done_ + steps);
  draw();
  if (!on_terminal_ && done_ > before && 10 * done_ / total_ > 10 * before / total_) {
    write(fmt::format("{} {}\n", label_, status()));
  }
}

void ProgressBar::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  write(fmt::format("{}{}\n", on_terminal_ ? kEraseLine : "", line));
  draw();
}

std::string ProgressBar::status() const {
  std::string text = fmt::format("{}/{}", done_, total_);
  if (done_ == 0 || done_ == total_) return text;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  return text + fmt::format(", about {:.0f} s left", spent.count() * (total_ - done_) / done_);
}

void ProgressBar::draw() const {
  if (!on_terminal_ || total_ == 0) return;
  write(fmt::format("{}{} [{:{}}] {}", kEraseLine, label_,
                    std::string(kBarColumns * done_ / total_, '#'), kBarColumns, status()));
}

}  // namespace attngen::cli
