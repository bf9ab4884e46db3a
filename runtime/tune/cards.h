// The peak rates of some GPUs, for the static model and for the share of a ceiling.
#pragma once

#include <string>
#include <string_view>

#include "attngen/target.h"

namespace attngen::tuning {

struct Card {
  std::string_view product;      ///< One of its target's products, in capitals.
  std::string_view device_name;  ///< What the driver calls the variant that has these figures.
  Target target{};
  int sm_count = 0;
  double tflop_per_s = 0;  ///< Dense, of 16-bit factors.
  double tb_per_s = 0;
};

/// Whether a name for parse_target is a product's, and not a target's own.
bool names_product(std::string_view target_name);

/// The product that such a name stands for. A target's own stands for its first card.
std::string product_of(std::string_view target_name);

/// That product's card, or else its target's first.
const Card& card_for(std::string_view target_name);

/// Null unless the figures are those of this very variant.
const Card* card_of_device(std::string_view device_name);

/// Whether whole words of the name spell the product: "NVIDIA L40S" is no L4, and no L40.
bool is_product(std::string_view device_name, std::string_view product);

}  // namespace attngen::tuning
