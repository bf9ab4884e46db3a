// ldmatrix, stmatrix and movmatrix, on 8 x 8 matrices of 16-bit elements.
//
// Lane 4r + t holds columns 2t and 2t + 1 of row r. So the 32 lanes of a register, side by side,
// are the matrix in row-major order.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/whole_warp.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

constexpr int kSide = 8;
constexpr std::uint32_t kRowBytes = 16;
constexpr std::uint8_t kTransposes = 1;

using Matrix = std::array<std::array<std::uint16_t, kSide>, kSide>;

void copy_matrix(const Instruction& instruction, const void* from, void* to) {
  Matrix matrix;
  std::memcpy(&matrix, from, sizeof(matrix));
  Matrix result = matrix;
  if (instruction.mode.variant == kTransposes) {
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) result[row][column] = matrix[column][row];
    }
  }
  std::memcpy(to, &result, sizeof(result));
}

// Lane 8m + r names row r of matrix m.
Addresses row_addresses(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  Addresses addresses = addresses_of(instruction, warp);
  const Mask naming = kAllLanes >> (kWarpSize - kSide * instruction.mode.count);
  for_each_space(instruction.mode.space, addresses, naming, [](Space space, Mask lanes) {
    if (space == Space::kShared) return;
    throw Fault(FaultKind::kOutOfBounds, first_lane(lanes), "the row is not in shared memory");
  });
  count_conflicts(instruction, warp, addresses, naming, kRowBytes);
  return addresses;
}

// Calls `move(access, row)` for the rows of one matrix. The whole warp makes each access, but a
// fault is most use if it names the lane that gave the address.
template <class Move>
void for_each_row(Warp& warp, const Addresses& addresses, int matrix, Move move) {
  int row = 0;
  try {
    for (; row < kSide; ++row) {
      move(shared_access(warp, kAllLanes, addresses[kSide * matrix + row], kRowBytes), row);
    }
  } catch (const Fault& fault) {
    throw Fault(fault.kind(), kSide * matrix + row, fault.what());
  }
}

void load_matrices(const Instruction& instruction, Warp& warp, Mask active) {
  const Addresses addresses = row_addresses(instruction, warp, active);
  for (int index = 0; index < instruction.mode.count; ++index) {
    Matrix matrix;
    for_each_row(warp, addresses, index, [&](const SharedAccess& access, int row) {
      std::memcpy(&matrix[row], warp.block().shared.read(access), kRowBytes);
    });
    copy_matrix(instruction, &matrix, warp.words(instruction.operands[index]));
  }
}

void store_matrices(const Instruction& instruction, Warp& warp, Mask active) {
  const Addresses addresses = row_addresses(instruction, warp, active);
  for (int index = 0; index < instruction.mode.count; ++index) {
    Matrix matrix;
    copy_matrix(instruction, warp.words(instruction.operands[index]), &matrix);
    for_each_row(warp, addresses, index, [&](const SharedAccess& access, int row) {
      warp.block().shared.write(access, reinterpret_cast<const std::byte*>(&matrix[row]),
                                WriteKind::kPlain);
    });
  }
}

void transpose(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  copy_matrix(instruction, warp.words(instruction.operands[1]),
              warp.words(instruction.operands[0]));
}

void take_shape(Decoder& decoder) {
  take_sync_aligned(decoder);
  decoder.require("m8n8");
  decoder.take_type({Type::kB16});
  decoder.out.mode.variant = decoder.take("trans") ? kTransposes : 0;
}

template <bool kLoads>
void decode_transfer(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_shape(decoder);
  decoder.require_sm(kLoads ? 75 : 90);
  out.mode.count = 1 << decoder.require_one_of({"x1", "x2", "x4"});
  out.mode.space = decoder.take_space();
  decoder.require_operands(2);
  decoder.bind_address(decoder.operand(kLoads ? 1 : 0));
  const std::span<const Operand> registers = decoder.elements(kLoads ? 0 : 1, out.mode.count);
  for (int index = 0; index < out.mode.count; ++index) {
    out.operands[index] = kLoads ? decoder.destination(registers[index], Storage::kWord)
                                 : decoder.source(registers[index], Storage::kWord);
  }
  out.run = kLoads ? load_matrices : store_matrices;
}

void decode_transpose(Decoder& decoder) {
  take_shape(decoder);
  if (decoder.out.mode.variant != kTransposes) decoder.unsupported();
  bind_operands(decoder, transpose, std::array{Storage::kWord, Storage::kWord});
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"ldmatrix", decode_transfer<true>},
    {"stmatrix", decode_transfer<false>},
    {"movmatrix", decode_transpose},
});

}  // namespace

std::span<const Opcode> matrix_move_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
