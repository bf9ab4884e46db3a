// AMD's chips: one row each.
#pragma once

#include <span>

#include "codegen/plan/chip.h"

namespace attngen::codegen::amd {

/// Of the instruction set.
enum class Generation : std::uint8_t { Gfx9, Gfx11, Gfx12, Gfx125 };

/// What one instruction widens: nothing, two FP8 values to f32, or two or eight FP8 or FP4 values
/// to 16 bits. Chips with the last two also round f32 to bf16.
enum class Conversions : std::uint8_t { None, ToFloats, Pairs, Eights };

struct AmdChip : Chip {
  bool converts_to_halves() const { return conversions >= Conversions::Pairs; }
  bool converts(DType type) const {
    return is_4_bit(type) ? converts_to_halves()
                          : conversions != Conversions::None && type == e4m3_encoding;
  }

  Generation generation = Generation::Gfx9;
  Conversions conversions = Conversions::ToFloats;
};

std::span<const AmdChip> chips();

}  // namespace attngen::codegen::amd
