// Encoding tensor maps, under the rules that cuda.h states.
#include <array>
#include <cstring>

#include "tools/sim/host/driver.h"
#include "tools/sim/ptx/tensor_map.h"

namespace attngen::sim::host {
namespace {

using ptx::TensorMap;

// By CUtensorMapDataType. The types after these convert or unpack as they load.
constexpr std::array<std::uint8_t, 10> kElementBytes{1, 2, 4, 4, 8, 8, 2, 4, 8, 2};
constexpr unsigned kFirstFloatType = 6;

std::uint64_t within(const std::string& what, std::uint64_t value, std::uint64_t least,
                     std::uint64_t most) {
  if (value < least || value > most) {
    fail(Result::kInvalidValue, what, " is ", value, ", but must be from ", least, " to ", most);
  }
  return value;
}

std::uint64_t aligned(const std::string& what, std::uint64_t value, std::uint64_t unit) {
  if (value % unit != 0) {
    fail(Result::kInvalidValue, what, " is ", value, ", but must be a multiple of ", unit);
  }
  return value;
}

// The hardware has choices up to `most`, and the simulator those up to `most_simulated`.
unsigned choice(const char* what, unsigned value, unsigned most_simulated, unsigned most) {
  if (within(what, value, 0, most) > most_simulated) {
    fail(Result::kNotSupported, "the simulator lacks ", what, " ", value);
  }
  return value;
}

void check_place(Driver& driver, const char* place) {
  const Chip& chip = driver.chip_of(driver.current_context().handle);
  if (chip.capability < 90) fail(Result::kNotSupported, chip.target, " has no tensor maps");
  aligned("the map's address", reinterpret_cast<std::uintptr_t>(&not_null(place)),
          ptx::kTensorMapAlignmentBytes);
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuTensorMapEncodeTiled(char* place, unsigned type, unsigned rank,
                                                 DevicePointer base, const std::uint64_t* sizes,
                                                 const std::uint64_t* strides_bytes,
                                                 const unsigned* box, const unsigned* box_steps,
                                                 unsigned interleave, unsigned swizzle,
                                                 unsigned l2_promotion, unsigned fill) {
  return guarded(__func__, [&](Driver& driver) {
    check_place(driver, place);
    TensorMap map{};
    map.element_bytes = kElementBytes[choice("tensorDataType", type, kElementBytes.size() - 1, 15)];
    map.rank = within("tensorRank", rank, 1, ptx::kMostTensorAxes);
    map.base = aligned("globalAddress", base, 16);
    map.swizzle_bytes = 16 << choice("swizzle", swizzle, 3, 6);
    map.fills_with_nan = within("oobFill", fill, 0, type >= kFirstFloatType ? 1 : 0) == 1;
    choice("interleave", interleave, 0, 2);
    within("l2Promotion", l2_promotion, 0, 3);
    for (unsigned axis = 0; axis < rank; ++axis) {
      const auto name = [&](const char* array, unsigned at) { return concat(array, "[", at, "]"); };
      map.axes[axis].size =
          within(name("globalDim", axis), (&not_null(sizes))[axis], 1, 1ULL << 32);
      map.box[axis] = within(name("boxDim", axis), (&not_null(box))[axis], 1, 256);
      map.box_step[axis] = within(name("elementStrides", axis), (&not_null(box_steps))[axis], 1, 8);
      if (axis == 0) continue;
      const std::string stride = name("globalStrides", axis - 1);
      map.axes[axis].stride_bytes = aligned(
          stride, within(stride, (&not_null(strides_bytes))[axis - 1], 0, (1ULL << 40) - 1), 16);
    }
    const std::string row = "the size in bytes of a row of the box";
    const std::uint64_t row_bytes = aligned(row, map.box[0] * map.element_bytes, 16);
    if (swizzle != 0) within(row, row_bytes, 16, map.swizzle_bytes);
    std::memset(place, 0, ptx::kTensorMapBytes);
    std::memcpy(place, &map, sizeof(map));
  });
}

ATTNGEN_SIM_EXPORT Result cuTensorMapReplaceAddress(char* place, DevicePointer base) {
  return guarded(__func__, [&](Driver& driver) {
    check_place(driver, place);
    TensorMap& map = *reinterpret_cast<TensorMap*>(place);
    if (map.signature != TensorMap::kSignature)
      fail(Result::kInvalidValue, "the map is not encoded");
    map.base = aligned("globalAddress", base, 16);
  });
}

}  // namespace attngen::sim::host
