// A kernel after decoding: all that is left of an instruction is a function and register offsets.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/sim/core/dim3.h"
#include "tools/sim/core/float_formats.h"
#include "tools/sim/ptx/types.h"

namespace attngen::sim::ptx {

inline constexpr int kWarpSize = 32;
inline constexpr int kGroupWarps = 4;  // Of a warpgroup.

using Mask = std::uint32_t;  // One bit for each lane.
inline constexpr Mask kAllLanes = ~Mask{0};

template <class T>
using LaneArray = std::array<T, kWarpSize>;

// A place in a warp's register file, counted in 32-bit words. Literals and special registers have
// places too, so an instruction reads every operand in the same way.
using Slot = std::uint32_t;

enum class Storage : std::uint8_t {
  kPredicate,  // One Mask.
  kWord,       // 32 bits for each lane. Above a narrower value, the bits mean nothing.
  kDouble,     // 64 bits for each lane.
};

constexpr Storage storage_of(Type type) {
  if (type == Type::kPred) return Storage::kPredicate;
  return bits_of(type) == 64 ? Storage::kDouble : Storage::kWord;
}

// The modifiers that matter while an instruction runs.
struct Mode {
  Type type = Type::kB32;
  Type source_type = Type::kB32;
  Space space = Space::kGeneric;
  Rounding rounding = Rounding::kNearestEven;
  std::uint8_t variant = 0;  // Which comparison, atomic operation, shuffle and so on.
  std::uint8_t count = 1;    // Of vector elements or matrices.
  bool flush_subnormals = false;
  bool saturate = false;
  bool saturate_finite = false;
  bool relu = false;
  bool wide_address = false;
  bool wide_data = false;  // The data registers of a load or store have 64 bits.
};

enum class Flow : std::uint8_t {
  kPlain,
  kBranch,
  kExit,
  kMaySleep,    // Ends the warp's turn if it has put the warp to sleep.
  kCollective,  // Waits for the lanes that `members` names.
  kBarrier,     // Waits for all lanes that have not exited, and then ends the warp's turn.
};

struct Instruction;
class Warp;
using Handler = void (*)(const Instruction& instruction, Warp& warp, Mask active);

struct Instruction {
  Handler run = nullptr;
  Slot guard = 0;
  Mask guard_flip = 0;
  Flow flow = Flow::kPlain;
  bool counted = true;  // False for the extra steps of a statement that takes several.
  bool starts_basic_block = false;
  bool in_matrix_loop = false;
  bool is_plain_move = false;
  bool reads_parameter = false;
  Mode mode;
  std::array<Slot, 16> operands{};
  std::uint16_t written_operands = 1;  // A bit for each.
  Slot address = 0;
  Slot members = 0;
  std::int64_t offset = 0;
  std::uint32_t target = 0;
  std::uint32_t rank = 0;  // Of a split warp, the lanes at the lowest rank run first.
  std::uint32_t matrix_flops = 0;
  std::uint32_t line = 0;
  std::shared_ptr<const void> details;  // More that `run` needs.
};

struct Constant {
  Slot slot;
  Storage storage;
  std::uint64_t bits;
};

struct ThreadPlace;
struct SpecialRegister {
  Slot slot;
  std::uint32_t (*value)(const ThreadPlace& place, int axis);
  int axis;
};

struct Parameter {
  std::uint32_t offset_bytes;
  std::uint32_t size_bytes;
};

struct Kernel {
  std::string name;
  std::vector<Instruction> code;
  std::uint32_t register_words = 0;
  std::vector<Constant> constants;
  std::vector<SpecialRegister> special_registers;
  std::vector<Parameter> parameters;
  std::uint32_t parameter_bytes = 0;
  std::uint32_t static_shared_bytes = 0;  // Up to where dynamic shared memory starts.
  std::uint32_t local_bytes = 0;
  std::optional<Dim3> max_threads;
  std::optional<Dim3> required_threads;
  std::uint32_t entry_registers = 0;  // Of each thread, if the directives settle it.
  bool sets_registers = false;        // It has setmaxnreg, and so takes all of `entry_registers`.
  std::vector<std::pair<Slot, Storage>> registers;  // All but the predicates.
  bool has_mbarriers = false;
  bool has_wgmma = false;
  bool has_tcgen05 = false;
  bool has_tcgen05_fences = false;
};

}  // namespace attngen::sim::ptx
