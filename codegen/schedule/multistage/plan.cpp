#include "codegen/schedule/warps/plan.h"

#include <fmt/format.h>

namespace attngen::codegen {
namespace {

bool is_asked_for(const Problem& problem, const Chip& /*chip*/, const jit::TileConfig& config) {
  return config.warp_split != jit::WarpSplit::Groups && !HeldTypes(problem).converts_keys;
}

Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  if (problem.values_are_keys() && config.stages == 1) {
    return "a key that is its own value stays for both products, so stages must be at least 2";
  }
  for (const int columns : {problem.head_dim, problem.stored_value_columns()}) {
    const int piece_bytes = problem.is_word_aligned
                                ? 4
                                : layout::copy_piece_bytes(columns * size_bytes(problem.kv_type));
    if (chip.least_copy_bytes > 0 && piece_bytes >= chip.least_copy_bytes) continue;
    return fmt::format("{} has no asynchronous copy of {} bytes, so stages must be 1",
                       to_string(chip.target), piece_bytes);
  }
  return plan_warps(kMultistage, problem, chip, config, Waiting::Shared);
}

}  // namespace

constinit const Schedule kMultistage{"multistage", is_asked_for, plan, emit_multistage};

}  // namespace attngen::codegen
