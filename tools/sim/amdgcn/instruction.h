// An instruction, decoded once for all the waves that run it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tools/sim/amdgcn/registers.h"

namespace attngen::sim::amdgcn {

class Wave;
struct Instruction;
struct Operation;

using Handler = void (*)(const Instruction& instruction, Wave& wave);

// What an operand holds, as far as constants and modifiers care.
enum class Type : std::uint8_t {
  kB16,
  kF16,
  kBF16,
  kB32,
  kF32,
  kHalfPair,
  kBFloatPair,
  kShortLaneMask,  // Stands for kLaneMask in a wave of 32 lanes.
  kB64,
  kI64,
  kF64,
  kLaneMask,
};

constexpr bool is_half(Type type) { return type <= Type::kBF16; }
constexpr int registers_of(Type type) { return type >= Type::kB64 ? 2 : 1; }

// Some bits of a register.
struct Field {
  std::uint8_t shift = 0;
  std::uint8_t bits = 32;
  bool sign_extends = false;
};

constexpr Field half(bool high) { return {static_cast<std::uint8_t>(high ? 16 : 0), 16}; }

struct Source {
  enum class Kind : std::uint8_t { kConstant, kScalar, kVector };

  std::uint64_t constant = 0;
  Register index = 0;
  Kind kind = Kind::kConstant;
  Type type = Type::kB32;
  Field field;
  bool widens_half = false;
  bool absolute = false;
  bool negated = false;

  bool is_modified() const { return field.bits != 32 || absolute || negated; }
};

struct Destination {
  Register index = 0;
  Field field;
  bool keeps_other_bits = false;
  bool clamps = false;
  float multiplier = 1;
};

// Which lane's value each lane takes.
struct LaneShuffle {
  static constexpr std::uint8_t kNoLane = kMaxLanes;

  std::vector<std::uint8_t> source_lanes;  // Empty without a shuffle.
  LaneMask written_lanes = kAllLanes;
  bool reads_inactive = false;
  bool missing_is_zero = true;  // Otherwise a lane without an active source is not written.
};

// How a value lies in memory and in its registers.
struct Transfer {
  std::uint8_t bytes = 4;
  Field field;  // For less than a word.

  int registers() const { return (bytes + 3) / 4; }
};

// What a wait counts the instruction as. Stores that have a counter of their own are in no queue.
enum class Queue : std::uint8_t { kNone, kVector, kFlat, kLds, kScalar, kAsync };

enum class Flow : std::uint8_t { kNext, kBranch, kJump, kLeave };

struct Instruction {
  Handler run = nullptr;
  RegisterSet uses;  // All that it reads or writes, but for `loads`.
  const Operation* operation = nullptr;
  Destination destination;
  Register second_destination = 0;
  std::uint8_t source_count = 0;
  std::array<Source, 5> sources;
  LaneShuffle shuffle;
  std::array<Source, 3> high_sources;                      // Of a packed instruction.
  std::shared_ptr<const std::array<Instruction, 2>> pair;  // Of a dual instruction.
  std::uint8_t banks = 0;  // What s_set_vgpr_msb must have left when it runs.

  Queue queue = Queue::kNone;
  bool is_load = false;
  Transfer transfer;
  std::uint8_t offset_scale = 1;             // Multiplies the offset that a register holds.
  std::array<std::int32_t, 2> immediates{};  // Offsets, or what else the handler needs.
  RegisterSet loads;                         // What it writes only by the time of its s_waitcnt.

  Flow flow = Flow::kNext;
  bool in_matrix_loop = false;
  std::uint32_t matrix_flops = 0;
  std::uint32_t address = 0;  // In the code object, as a disassembler shows it.
  std::uint32_t bytes = 0;
  std::uint32_t target_address = 0;
  const Instruction* target = nullptr;
  std::string text;
};

}  // namespace attngen::sim::amdgcn
