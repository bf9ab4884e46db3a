#include "tools/sim/ptx/special_registers.h"

#include <array>

namespace attngen::sim::ptx {
namespace {

using Place = const ThreadPlace&;

struct Row {
  std::string_view name;  // Ends with a dot if an axis follows.
  std::uint32_t (*value)(Place place, int axis);
};

Mask own_bit(Place place) { return Mask{1} << place.thread % kWarpSize; }

std::uint32_t thread_position(Place place, int axis) {
  const Dim3& size = place.shape.block;
  if (size[1] * size[2] == 1) return axis == 0 ? place.thread : 0;  // Spares most the divisions.
  return position_in(size, place.thread)[axis];
}

// A launch without clusters has one block in each. The clocks are absent: time is not simulated.
constexpr auto kRows = std::to_array<Row>({
    {"%tid.", thread_position},
    {"%ntid.", [](Place place, int axis) { return place.shape.block[axis]; }},
    {"%ctaid.", [](Place place, int axis) { return place.block_position[axis]; }},
    {"%nctaid.", [](Place place, int axis) { return place.shape.grid[axis]; }},
    {"%clusterid.", [](Place place, int axis) { return place.block_position[axis]; }},
    {"%nclusterid.", [](Place place, int axis) { return place.shape.grid[axis]; }},
    {"%cluster_ctarank", [](Place, int) { return 0U; }},
    {"%laneid", [](Place place, int) { return place.thread % kWarpSize; }},
    {"%warpid", [](Place place, int) { return place.thread / kWarpSize; }},
    {"%nsmid", [](Place place, int) { return static_cast<std::uint32_t>(place.shape.sm_count); }},
    {"%lanemask_eq", [](Place place, int) { return own_bit(place); }},
    {"%lanemask_lt", [](Place place, int) { return own_bit(place) - 1; }},
    {"%lanemask_le", [](Place place, int) { return own_bit(place) * 2 - 1; }},
    {"%lanemask_ge", [](Place place, int) { return ~(own_bit(place) - 1); }},
    {"%lanemask_gt", [](Place place, int) { return ~(own_bit(place) * 2 - 1); }},
    {"%dynamic_smem_size", [](Place place, int) { return place.shape.dynamic_shared_bytes; }},
});

}  // namespace

std::optional<SpecialRegister> find_special_register(std::string_view name) {
  const bool has_axis = name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
  const int axis = has_axis ? name.back() - 'x' : 0;
  if (has_axis) name.remove_suffix(1);
  for (const Row& row : kRows) {
    if (row.name == name) return SpecialRegister{0, row.value, axis};
  }
  return std::nullopt;
}

}  // namespace attngen::sim::ptx
