// Instructions by which the lanes of a warp exchange register values.
#include <algorithm>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

Mask members_of(const Instruction& instruction, Warp& warp, Mask active, int lane) {
  return warp.words(instruction.members)[lane] & active;
}

enum ShuffleMode { kUp, kDown, kButterfly, kIndex };

// Operands: result, whether the source lane was in range, value, lane or distance, bounds.
template <ShuffleMode kMode>
void shuffle(const Instruction& instruction, Warp& warp, Mask active) {
  const auto& slots = instruction.operands;
  const Word* steps = warp.words(slots[3]);
  const Word* bounds = warp.words(slots[4]);
  LaneArray<int> sources;
  const Mask in_range = lanes_where([&](int lane) {
    const int step = static_cast<int>(steps[lane] & 31);
    const int segment = static_cast<int>(bounds[lane] >> 8 & 31);
    const int limit = (lane & segment) | (static_cast<int>(bounds[lane] & 31) & ~segment);
    const std::array choices{lane - step, lane + step, lane ^ step,
                             (lane & segment) | (step & ~segment)};
    const bool valid = kMode == kUp ? choices[kMode] >= limit : choices[kMode] <= limit;
    sources[lane] = valid ? choices[kMode] : lane;
    return valid;
  });
  // What a lane gets from one that takes no part is undefined. Here it is NaN.
  const Word* values = warp.words(slots[2]);
  write_each(warp, slots[0], active, [&](int lane) {
    const bool takes_part = (members_of(instruction, warp, active, lane) >> sources[lane] & 1) != 0;
    return values[sources[lane]] | (takes_part ? 0 : ~Word{0});
  });
  write_predicate(warp, slots[1], in_range, active);
}

void decode_shuffle(Decoder& decoder) {
  constexpr std::array<Handler, 4> kHandlers{shuffle<kUp>, shuffle<kDown>, shuffle<kButterfly>,
                                             shuffle<kIndex>};
  decoder.require("sync");
  decoder.out.run = kHandlers[decoder.require_one_of({"up", "down", "bfly", "idx"})];
  decoder.take_type({Type::kB32});
  decoder.require_operands(5);
  decoder.bind_destination_pair(Storage::kWord);
  for (int index = 1; index < 4; ++index) {
    decoder.out.operands[1 + index] = decoder.source(decoder.operand(index), Storage::kWord);
  }
  decoder.bind_members(decoder.operand(4));
}

enum VoteMode { kAll, kAny, kUniform, kBallot };

template <VoteMode kMode>
void vote(const Instruction& instruction, Warp& warp, Mask active) {
  const Mask ayes = warp.predicate(instruction.operands[1]);
  write_each(warp, instruction.operands[0], active, [&](int lane) {
    const Mask members = members_of(instruction, warp, active, lane);
    const Mask ballot = ayes & members;
    if constexpr (kMode == kBallot) {
      return ballot;
    } else {
      return kMode == kAny ? ballot != 0 : ballot == members || (kMode == kUniform && ballot == 0);
    }
  });
}

// The form `op d, a, membermask`.
void bind_unary(Decoder& decoder, Handler run, Storage result, Storage source) {
  decoder.require("sync");
  decoder.require_operands(3);
  decoder.out.run = run;
  decoder.out.operands = {decoder.destination(decoder.operand(0), result),
                          decoder.source(decoder.operand(1), source)};
  decoder.bind_members(decoder.operand(2));
}

void decode_vote(Decoder& decoder) {
  constexpr std::array<Handler, 4> kHandlers{vote<kAll>, vote<kAny>, vote<kUniform>, vote<kBallot>};
  const int mode = decoder.require_one_of({"all", "any", "uni", "ballot"});
  const Type type = decoder.take_type({mode == kBallot ? Type::kB32 : Type::kPred});
  bind_unary(decoder, kHandlers[mode], storage_of(type), Storage::kPredicate);
}

// `variant` counts through add, min, max, and, or, xor.
Word reduce_integers(const Mode& mode, Word a, Word b) {
  const Word bias = is_signed(mode.type) ? 1U << 31 : 0;
  const bool a_is_less = a + bias < b + bias;
  const std::array results{a + b, a_is_less ? a : b, a_is_less ? b : a, a & b, a | b, a ^ b};
  return results[mode.variant];
}

template <bool kMaximum>
Word reduce_floats(const Mode& mode, Word a, Word b) {
  return rounded_bits(
      mode,
      extreme_with_flags<kMaximum>(mode.variant, std::bit_cast<float>(a), std::bit_cast<float>(b)),
      false);
}

template <auto kReduceTwo>
void reduce(const Instruction& instruction, Warp& warp, Mask active) {
  const Word* values = warp.words(instruction.operands[1]);
  Mask reduced = 0;
  Word result = 0;
  write_each(warp, instruction.operands[0], active, [&](int lane) {
    const Mask members = members_of(instruction, warp, active, lane);
    if (members != reduced && members != 0) {
      result = values[first_lane(members)];
      for (const int other : Bits(members & (members - 1))) {
        result = kReduceTwo(instruction.mode, result, values[other]);
      }
      reduced = members;
    }
    return result;
  });
}

void decode_reduce(Decoder& decoder) {
  if (decoder.take("f32")) {
    decoder.require_sm(100);
    decoder.out.mode.type = Type::kF32;
    decoder.out.mode.variant =
        (decoder.take("NaN") ? kKeepsNaN : 0) | (decoder.take("abs") ? kOfMagnitudes : 0);
    const bool maximum = decoder.require_one_of({"min", "max"}) == 1;
    return bind_unary(decoder, maximum ? reduce<reduce_floats<true>> : reduce<reduce_floats<false>>,
                      Storage::kWord, Storage::kWord);
  }
  decoder.require_sm(80);
  decoder.out.mode.variant = decoder.require_one_of({"add", "min", "max", "and", "or", "xor"});
  decoder.out.mode.type = decoder.take_type({Type::kU32, Type::kS32, Type::kB32});
  bind_unary(decoder, reduce<reduce_integers>, Storage::kWord, Storage::kWord);
}

template <class T>
void match_any(const Instruction& instruction, Warp& warp, Mask active) {
  const Word* values = warp.words(instruction.operands[1]);
  write_each(warp, instruction.operands[0], active, [&](int lane) {
    return members_of(instruction, warp, active, lane) & lanes_where([&](int other) {
             return lane_value<T>(values, other) == lane_value<T>(values, lane);
           });
  });
}

void decode_match(Decoder& decoder) {
  decoder.require("any");
  with_stored_type(decoder.take_type({Type::kB32, Type::kB64}), [&]<class T>(T) {
    bind_unary(decoder, match_any<T>, Storage::kWord, kStorage<T>);
  });
}

void active_mask(const Instruction& instruction, Warp& warp, Mask active) {
  write_each(warp, instruction.operands[0], active, [&](int) { return active; });
}

void decode_active_mask(Decoder& decoder) {
  decoder.take_type({Type::kB32});
  bind_operands(decoder, active_mask, std::array{Storage::kWord});
}

void elect(const Instruction& instruction, Warp& warp, Mask active) {
  const auto leader = [&](int lane) {
    return first_lane(members_of(instruction, warp, active, lane));
  };
  write_each(warp, instruction.operands[1], active, [&](int lane) { return leader(lane) == lane; });
  write_each(warp, instruction.operands[0], active, leader);
}

void decode_elect(Decoder& decoder) {
  decoder.require("sync");
  decoder.require_sm(90);
  decoder.require_operands(2);
  decoder.out.run = elect;
  decoder.bind_destination_pair(Storage::kWord);
  decoder.bind_members(decoder.operand(1));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"shfl", decode_shuffle},
    {"vote", decode_vote},
    {"redux", decode_reduce},
    {"match", decode_match},
    {"activemask", decode_active_mask},
    {"elect", decode_elect},
});

}  // namespace

std::span<const Opcode> collective_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
