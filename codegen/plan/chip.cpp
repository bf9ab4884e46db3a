#include "codegen/plan/chip.h"

#include <algorithm>

#include "codegen/plan/problem.h"

namespace attngen::codegen {

int Chip::available_registers(int warps) const {
  return std::min(registers_per_thread,
                  registers_per_sm / (round_up(warps, kRegisterFiles) * lanes));
}

int Chip::resident_blocks(int threads, int shared_bytes, int registers) const {
  constexpr int kRegisterGranule = 8;
  if (shared_bytes > shared_bytes_per_block) return 0;
  const int warp_registers = lanes * round_up(std::max(1, registers), kRegisterGranule);
  const int warps = registers_per_sm / kRegisterFiles / warp_registers * kRegisterFiles;
  return std::min({blocks_per_sm, threads_per_sm / threads, warps * lanes / threads,
                   shared_bytes_per_sm / std::max(1, shared_bytes + reserved_shared_bytes)});
}

}  // namespace attngen::codegen
