#include "runtime/tune/cards.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace attngen::tuning {
namespace {

// clang-format off
constexpr Card kCards[] = {
    // product  device name                target          SMs  TFLOP/s TB/s
    {"A100",    "NVIDIA A100-SXM4-80GB",   Target::Sm80,   108, 312,    2.04},
    {"A40",     "NVIDIA A40",              Target::Sm86,   84,  150,    0.696},
    {"L40S",    "NVIDIA L40S",             Target::Sm89,   142, 362,    0.864},
    {"H100",    "NVIDIA H100 80GB HBM3",   Target::Sm90a,  132, 989,    3.35},
    {"H200",    "NVIDIA H200",             Target::Sm90a,  132, 989,    4.8},
    {"B200",    "NVIDIA B200",             Target::Sm100a, 148, 2250,   8.0},
    {"B300",    "NVIDIA B300 SXM6 AC",     Target::Sm100f, 148, 2250,   8.0},
    {"RTX5090", "NVIDIA GeForce RTX 5090", Target::Sm120,  170, 210,    1.79},
    {"MI300X",  "AMD Instinct MI300X",     Target::Gfx942, 304, 1307,   5.3},
    {"MI355X",  "AMD Instinct MI355X",     Target::Gfx950, 256, 2500,   8.0},
    {"MI455X",  "AMD Instinct MI455X",     Target::Gfx1250, 256, 5000,  23.3},
    // On RDNA, an SM is a work-group processor: two compute units.
    {"RX7900XTX", "AMD Radeon RX 7900 XTX",  Target::Gfx1100, 48, 123, 0.96},
    {"8060S",     "AMD Radeon 8060S Graphics", Target::Gfx1151, 20, 59, 0.256},
    {"R9700",     "AMD Radeon AI PRO R9700", Target::Gfx1201, 32, 191, 0.64},
};
// clang-format on

/// The runs of letters and digits, in capitals.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) {
      words.back() += static_cast<char>(std::toupper(c));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

std::string squeezed(std::string_view name) {
  std::string result;
  for (const std::string& word : words_of(name)) result += word;
  return result;
}

const Card& first_card(Target target) { return *std::ranges::find(kCards, target, &Card::target); }

}  // namespace

bool names_product(std::string_view target_name) {
  const auto info = std::ranges::find(targets(), parse_target(target_name), &TargetInfo::target);
  return !squeezed(target_name).starts_with("GFX") && is_product(info->products, target_name);
}

std::string product_of(std::string_view target_name) {
  if (names_product(target_name)) return squeezed(target_name);
  return std::string(first_card(parse_target(target_name)).product);
}

const Card& card_for(std::string_view target_name) {
  const Card* card = std::ranges::find(kCards, product_of(target_name), &Card::product);
  return card != std::end(kCards) ? *card : first_card(parse_target(target_name));
}

const Card* card_of_device(std::string_view device_name) {
  const Card* card = std::ranges::find(kCards, device_name, &Card::device_name);
  return card != std::end(kCards) ? card : nullptr;
}

bool is_product(std::string_view device_name, std::string_view product) {
  const std::string wanted = squeezed(product);
  const std::vector<std::string> words = words_of(device_name);
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string joined;
    for (auto word = first; word != words.end() && joined.size() < wanted.size(); ++word) {
      joined += *word;
      if (joined == wanted) return true;
    }
  }
  return false;
}

}  // namespace attngen::tuning
