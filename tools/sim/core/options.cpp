#include "tools/sim/core/options.h"

#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

class Variable {
 public:
  explicit Variable(const char* name) : name_(name) {
    if (const char* value = std::getenv(name)) value_ = value;
  }

  const std::string& value() const { return value_; }

  std::uint64_t number(const char* allowed) const {
    std::uint64_t number = 0;
    const char* end = value_.data() + value_.size();
    const auto [stop, error] = std::from_chars(value_.data(), end, number);
    if (error != std::errc() || stop != end) refuse(allowed);
    return number;
  }

  [[noreturn]] void refuse(const char* allowed) const {
    throw std::invalid_argument(concat(name_, " is '", value_, "'; use ", allowed));
  }

 private:
  const char* name_;
  std::string value_;
};

}  // namespace

Options Options::from_environment() {
  Options options;

  const Variable async("ATTNGEN_SIM_ASYNC");
  options.copies_finish_early = async.value() == "early";
  if (!async.value().empty() && async.value() != "late" && !options.copies_finish_early) {
    async.refuse("late or early");
  }

  const Variable order("ATTNGEN_SIM_ORDER");
  if (order.value() == "reverse") {
    options.order = Order::kReverse;
  } else if (!order.value().empty() && order.value() != "forward") {
    options.order = Order::kRandom;
    if (order.value() != "random")
      options.seed = order.number("forward, reverse, random or a seed");
  }

  const Variable limit("ATTNGEN_SIM_BLOCK_LIMIT");
  if (!limit.value().empty()) {
    options.most_block_instructions = limit.number("a number of warp instructions");
  }
  return options;
}

}  // namespace attngen::sim
