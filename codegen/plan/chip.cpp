#include "codegen/plan/chip.h"

#include <algorithm>

#include "codegen/plan/problem.h"

namespace attngen::codegen {

int Chip::resident_blocks(int threads, int shared_bytes, int registers) const {
  constexpr int kRegisterGranule = 8;
  if (shared_bytes > shared_bytes_per_block) return 0;
  return std::min(
      {blocks_per_sm, threads_per_sm / threads,
       shared_bytes_per_sm / std::max(1, shared_bytes + reserved_shared_bytes),
       registers_per_sm / (threads * round_up(std::max(1, registers), kRegisterGranule))});
}

}  // namespace attngen::codegen
