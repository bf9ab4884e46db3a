// Runs the passes. This header is the runtime's whole view of MLIR and LLVM.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "attngen/compile.h"
#include "codegen/plan/grid.h"

namespace attngen::codegen {

struct MlirSource {
  std::string_view text;
  std::string_view file_name;
};

/// A resolved spec, or hand-written MLIR.
using Source = std::variant<Spec, MlirSource>;

struct Generated {
  std::string text;
  std::optional<Tiling> tiling;               ///< Only for attention.
  std::optional<WorkPlan> plan;               ///< Likewise.
  std::vector<jit::EntryPoint> entry_points;  ///< Names, threads and shared memory.
};

/// Lowers as far as `format`, and no further than PTX. Each call has contexts of its own, so calls
/// may run in parallel.
Generated generate(const Source& source, Target target, jit::Format format,
                   const std::optional<jit::TileConfig>& config);

std::string llvm_version();

}  // namespace attngen::codegen
