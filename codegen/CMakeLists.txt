add_library(attngen_codegen STATIC
  algorithm/append.cpp
  algorithm/attention.cpp
  algorithm/cache_reader.cpp
  algorithm/calibrate.cpp
  algorithm/combine.cpp
  algorithm/key_places.cpp
  algorithm/merge.cpp
  algorithm/planner.cpp
  algorithm/queries.cpp
  algorithm/region_call.cpp
  algorithm/loads.cpp algorithm/request.cpp
  algorithm/results.cpp
  algorithm/scaled_blocks.cpp
  algorithm/softmax.cpp
  algorithm/token_scales.cpp
  algorithm/visible_keys.cpp
  algorithm/work.cpp
  amd/backend.cpp
  amd/chips.cpp
  amd/instructions.cpp
  backend.cpp
  builder/builder.cpp
  builder/expr.cpp
  emit/code_object.cpp
  emit/llvm_backend.cpp
  emit/pipeline.cpp
  emit/ptxas.cpp
  emit/unused_targets.cpp
  format/decode.cpp
  format/encode.cpp
  nvidia/backend.cpp
  nvidia/chips.cpp
  nvidia/groups.cpp
  nvidia/instructions.cpp
  passes.cpp
  plan/chip.cpp
  plan/choose.cpp
  plan/grid.cpp
  plan/products.cpp
  plan/tiling.cpp
  schedule/groups/emit.cpp
  schedule/groups/loading_group.cpp
  schedule/groups/plan.cpp
  schedule/multistage/emit.cpp
  schedule/multistage/plan.cpp
  schedule/prefetch/emit.cpp
  schedule/prefetch/plan.cpp
  schedule/warps/emit.cpp
  schedule/warps/plan.cpp
  threads/groups.cpp
  threads/instructions.cpp
  threads/memory.cpp
  threads/mma.cpp
  threads/registers.cpp
  threads/thread.cpp
  threads/tile_to_threads.cpp
  transforms/attn_to_tile.cpp
  transforms/bound_keys.cpp
  transforms/choose_tiles.cpp
  transforms/fold_scales.cpp
  transforms/from_expression.cpp
  transforms/from_spec.cpp
  transforms/key_intervals.cpp)
target_link_libraries(attngen_codegen PUBLIC attngen_dialects PRIVATE attngen_expression attngen_process
                      attngen_text fmt::fmt-header-only)

# Parsing these takes far longer than compiling any one file.
target_precompile_headers(attngen_codegen PRIVATE
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/LLVMIR/LLVMDialect.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/IR/Matchers.h>
  <mlir/Pass/PassManager.h>)
