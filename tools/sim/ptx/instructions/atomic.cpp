// atom and red, on global and shared memory.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

enum Operation {
  kAdd,
  kMin,
  kMax,
  kAnd,
  kOr,
  kXor,
  kExchange,
  kCompareAndSwap,
  kIncrement,
  kDecrement
};

// Each kind of operand has room for a vector of this many.
constexpr int kMostElements = 8;
constexpr int kResults = 0;
constexpr int kValues = kMostElements;

std::uint64_t add_floats(const Mode& mode, bool flush, std::uint64_t a, std::uint64_t b) {
  const auto sum = [&](int shift) {
    const double left = value_of(mode.type, a >> shift, flush);
    const double right = value_of(mode.type, b >> shift, flush);
    if (mode.type == Type::kF64) return std::bit_cast<std::uint64_t>(left + right);
    return std::uint64_t{rounded_bits(mode, add_to_odd(left, right), flush)} << shift;
  };
  return is_pair(mode.type) ? sum(0) | sum(16) : sum(0);
}

std::uint64_t combine(const Mode& mode, Space space, std::uint64_t old, std::uint64_t value,
                      std::uint64_t replacement) {
  if (is_float(mode.type)) {
    // Only the global unit flushes f32 subnormals.
    return add_floats(mode, mode.type == Type::kF32 && space == Space::kGlobal, old, value);
  }
  old = extend(mode.type, old);
  value = extend(mode.type, value);
  const std::uint64_t bias = is_signed(mode.type) ? std::uint64_t{1} << 63 : 0;
  const bool old_is_less = old + bias < value + bias;
  switch (mode.variant) {
    case kAdd:
      return old + value;
    case kMin:
      return old_is_less ? old : value;
    case kMax:
      return old_is_less ? value : old;
    case kAnd:
      return old & value;
    case kOr:
      return old | value;
    case kXor:
      return old ^ value;
    case kCompareAndSwap:
      return old == value ? replacement : old;
    case kIncrement:
      return old_is_less ? old + 1 : 0;
    case kDecrement:
      return old == 0 || old > value ? value : old - 1;
    default:
      return value;
  }
}

template <class T>
void update_lane(const Instruction& instruction, Warp& warp, Space space, int lane,
                 std::byte* memory) {
  const Mode& mode = instruction.mode;
  const int bytes = bits_of(mode.type) / 8;
  const auto operand = [&](int index) -> T& {
    return reinterpret_cast<T*>(warp.words(instruction.operands[index]))[lane];
  };
  for (int element = 0; element < mode.count; ++element, memory += bytes) {
    T old = 0;
    std::memcpy(&old, memory, bytes);
    const T replacement = mode.variant == kCompareAndSwap ? operand(kValues + 1) : 0;
    const std::uint64_t updated =
        combine(mode, space, old, operand(kValues + element), replacement);
    std::memcpy(memory, &updated, bytes);
    operand(kResults + element) = old;
  }
}

template <class T>
void update(const Instruction& instruction, Warp& warp, Mask active) {
  const std::uint32_t bytes = instruction.mode.count * bits_of(instruction.mode.type) / 8;
  Addresses addresses = addresses_of(instruction, warp);
  for_each_space(instruction.mode.space, addresses, active, [&](Space space, Mask lanes) {
    if (space == Space::kGlobal) {
      LaneArray<std::byte*> host;
      for (const Direction direction : {Direction::kRead, Direction::kWrite}) {
        resolve_global(warp, {direction, lanes, addresses.data(), bytes}, host);
      }
      for (const int lane : Bits(lanes)) update_lane<T>(instruction, warp, space, lane, host[lane]);
    } else if (space == Space::kShared) {
      for (const int lane : Bits(lanes)) {
        const SharedAccess access = shared_access(warp, lane_bit(lane), addresses[lane], bytes);
        std::array<std::byte, 16> data;
        std::memcpy(data.data(), warp.block().shared.read_for_atomic(access), bytes);
        update_lane<T>(instruction, warp, space, lane, data.data());
        warp.block().shared.write(access, data.data(), WriteKind::kAtomic);
      }
    } else {
      throw Fault(FaultKind::kIllegalOperand, first_lane(lanes),
                  "an atomic operation needs a global or shared address");
    }
  });
}

template <bool kHasResult>
void decode_atomic(Decoder& decoder) {
  Instruction& out = decoder.out;
  Mode& mode = out.mode;
  decoder.take_one_of({"relaxed", "acquire", "release", "acq_rel"});
  decoder.take_one_of({"cta", "gpu", "sys"});
  decoder.take("noftz");
  mode.space = decoder.take_space();
  mode.variant = decoder.require_one_of(
      {"add", "min", "max", "and", "or", "xor", "exch", "cas", "inc", "dec"});
  mode.count = 1 << (decoder.take_one_of({"v2", "v4", "v8"}).value_or(-1) + 1);
  mode.type = decoder.take_type();
  const bool legal = is_float(mode.type) ? mode.variant == kAdd : mode.count == 1;
  if (!legal || bits_of(mode.type) < 16 || mode.count * bits_of(mode.type) > 128)
    decoder.unsupported();
  if (mode.count > 1 || is_bfloat(mode.type)) decoder.require_sm(90);

  const std::size_t address = kHasResult ? 1 : 0;
  const bool swaps = mode.variant == kCompareAndSwap;
  decoder.require_operands(address + (swaps ? 3 : 2) + (decoder.take("L2::cache_hint") ? 1 : 0));
  decoder.bind_address(decoder.operand(address));
  const Storage storage = storage_of(mode.type);
  for (int element = 0; element < mode.count; ++element) {
    out.operands[kResults + element] =
        kHasResult ? decoder.destination(decoder.elements(0, mode.count)[element], storage)
                   : decoder.temporary(storage);
    out.operands[kValues + element] =
        decoder.source(decoder.elements(address + 1, mode.count)[element], storage);
  }
  if (swaps) out.operands[kValues + 1] = decoder.source(decoder.operand(address + 2), storage);
  with_stored_type(mode.type, [&]<class T>(T) { out.run = update<T>; });
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"atom", decode_atomic<true>},
    {"red", decode_atomic<false>},
});

}  // namespace

std::span<const Opcode> atomic_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
