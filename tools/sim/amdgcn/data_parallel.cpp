#include "tools/sim/amdgcn/data_parallel.h"

#include <array>
#include <string_view>

namespace attngen::sim::amdgcn {
namespace {

constexpr int kNone = LaneShuffle::kNoLane;

int within_quad(int lane, int choices) { return (lane & ~3) + (choices >> 2 * (lane & 3) & 3); }

struct Control {
  std::string_view name;
  int (*source_lane)(int lane, int value);
};

// A row is 16 lanes. "Left" moves values to lower lanes.
constexpr std::array<Control, 13> kControls{{
    {"row_shl", [](int lane, int by) { return lane % 16 + by < 16 ? lane + by : kNone; }},
    {"row_shr", [](int lane, int by) { return lane % 16 >= by ? lane - by : kNone; }},
    {"row_ror", [](int lane, int by) { return (lane & ~15) + ((lane - by) & 15); }},
    {"wave_shl", [](int lane, int) { return lane < 63 ? lane + 1 : kNone; }},
    {"wave_shr", [](int lane, int) { return lane > 0 ? lane - 1 : kNone; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_bcast", [](int lane, int last) { return lane > last ? (lane & ~last) - 1 : kNone; }},
    {"row_newbcast", [](int lane, int chosen) { return (lane & ~15) + chosen; }},
    {"row_share", [](int lane, int chosen) { return (lane & ~15) + chosen; }},
    {"row_xmask", [](int lane, int bits) { return lane ^ bits; }},
}};

void fill(LaneShuffle& shuffle, int (*source_lane)(int lane, int value), int value) {
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    shuffle.source_lanes.push_back(source_lane(lane, value));
  }
}

}  // namespace

void take_dpp(Decoder& decoder) {
  const std::int64_t rows = decoder.take_number("row_mask", -1);
  if (rows < 0) return;
  LaneShuffle& shuffle = decoder.out.shuffle;
  const std::int64_t banks = decoder.take_number("bank_mask");
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    if ((rows >> lane / 16 & banks >> lane / 4 % 4 & 1) == 0) {
      shuffle.written_lanes &= ~lane_bit(lane);
    }
  }
  shuffle.missing_is_zero = decoder.take_flag("bound_ctrl");
  shuffle.reads_inactive = decoder.take_flag("fi");

  for (const Control& control : kControls) {
    if (const std::optional<std::string_view> value = decoder.take_modifier(control.name)) {
      return fill(shuffle, control.source_lane, parse_integer(*value).value_or(0));
    }
  }
  fill(shuffle, within_quad, decoder.take_list("quad_perm", 0, 2));
}

void take_swizzle(Decoder& decoder) {
  const int pattern = decoder.short_immediate();
  decoder.take_modifier("offset");
  decoder.require(pattern < 0xC000);  // Above are rotations and FFT orders.
  const auto by_masks = [](int lane, int masks) {
    return (lane & 32) | ((((lane & masks) | masks >> 5) ^ masks >> 10) & 31);
  };
  fill(decoder.out.shuffle, pattern >= 0x8000 ? within_quad : +by_masks, pattern);
}

LaneMask shuffle_lanes(const LaneShuffle& shuffle, LaneMask active, const Row& source,
                       Row& result) {
  LaneMask missing = 0;
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    const int from = shuffle.source_lanes[lane];
    const bool present = from != kNone && (shuffle.reads_inactive || (active >> from & 1) != 0);
    result[lane] = present ? source[from] : 0;
    missing |= present ? 0 : lane_bit(lane);
  }
  return active & shuffle.written_lanes & (shuffle.missing_is_zero ? kAllLanes : ~missing);
}

}  // namespace attngen::sim::amdgcn
