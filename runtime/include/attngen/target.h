// The chips that attngen generates code for.
#pragma once

#include <span>
#include <string_view>

#include "attngen/error.h"

namespace attngen {

enum class Target {
  Sm80,
  Sm86,
  Sm89,
  Sm90a,
  Sm100a,
  Sm120,
  Gfx942,
  Gfx950,
  Sm100f,
  Gfx1100,
  Gfx1151,
  Gfx1201,
  Gfx1250
};
enum class Vendor { Nvidia, Amd };

constexpr Vendor vendor_of(Target target) {
  using enum Target;
  const bool is_amd =
      target == Gfx942 || target == Gfx950 || (target >= Gfx1100 && target <= Gfx1250);
  return is_amd ? Vendor::Amd : Vendor::Nvidia;
}

struct TargetInfo {
  Target target;
  std::string_view name;      ///< "sm_90a"
  std::string_view products;  ///< Other accepted names, parted by spaces: "h100 h200".
};

ATTNGEN_API std::span<const TargetInfo> targets();

/// Accepts a target's name, with or without its "a", a product's or a sibling chip's, in any letter
/// case. An AMD name may carry feature suffixes ("gfx942:sramecc+:xnack-"), as the code runs under
/// any of them.
ATTNGEN_API Target parse_target(std::string_view name);

ATTNGEN_API std::string_view to_string(Target target);

}  // namespace attngen
