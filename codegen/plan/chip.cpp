#include "codegen/plan/chip.h"

#include <algorithm>

#include "codegen/plan/problem.h"

namespace attngen::codegen {

std::vector<const Matrix*> Chip::matrices_for(Factors factors, int warps) const {
  std::vector<const Matrix*> found;
  for (const Matrix& matrix : matrices) {
    if (matrix.factors == factors && matrix.warps == warps) found.push_back(&matrix);
  }
  return found;
}

const Matrix* Chip::scaled_matrix() const {
  const std::vector found = matrices_for(Factors::Blocks);
  return found.empty() ? nullptr : found.front();
}

bool Chip::has_groups() const {
  return std::ranges::count(matrices, kGroupWarps, &Matrix::warps) > 0;
}

bool Chip::multiplies_as_fp8(DType type) const {
  return is_fp8(type) && std::ranges::count(matrices, Factors::Fp8, &Matrix::factors) > 0 &&
         fp8_format(type).has_negative_zero == fp8_format(e4m3_encoding).has_negative_zero;
}

int Chip::available_registers(int warps) const {
  return std::min(registers_per_thread,
                  registers_per_sm / (round_up(warps, kRegisterFiles) * lanes));
}

int Chip::resident_blocks(int threads, int shared_bytes, int registers) const {
  if (shared_bytes > shared_bytes_per_block) return 0;
  const int warp_registers = lanes * round_up(std::max(1, registers), register_granule);
  const int warps = registers_per_sm / kRegisterFiles / warp_registers * kRegisterFiles;
  return std::min({blocks_per_sm, threads_per_sm / threads, warps * lanes / threads,
                   shared_bytes_per_sm / std::max(1, shared_bytes + reserved_shared_bytes)});
}

}  // namespace attngen::codegen
