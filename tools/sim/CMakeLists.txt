# The simulators share no code with the generator, so that they cannot share its mistakes.

# A warp's lanes are the host's vector lanes. AVX2 makes the simulator several times faster, but
# the library then needs a host that has it.
include(CheckCXXSourceRuns)
if(NOT CMAKE_CROSSCOMPILING)
  check_cxx_source_runs(
    "int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
    ATTNGEN_SIM_USE_AVX2)
endif()
if(ATTNGEN_SIM_USE_AVX2)
  add_compile_options(-march=x86-64-v3)
endif()
# Results must not depend on what the host's compiler fuses, and registers are untyped.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-strict-aliasing)

add_library(attngen_sim_core OBJECT
  core/bank_conflicts.cpp
  core/counters.cpp
  core/device_memory.cpp
  core/float_formats.cpp
  core/global_memory.cpp
  core/l2_cache.cpp
  core/loop_nest.cpp
  core/options.cpp
  core/placement.cpp
  core/scheduler.cpp
  core/shared_memory.cpp)

add_library(attngen_sim_ptx OBJECT
  ptx/assembler.cpp
  ptx/live_registers.cpp
  ptx/control_flow.cpp
  ptx/decoder.cpp
  ptx/instructions/async_copy.cpp
  ptx/instructions/atomic.cpp
  ptx/instructions/bits.cpp
  ptx/instructions/bulk_copy.cpp
  ptx/instructions/collective.cpp
  ptx/instructions/compare.cpp
  ptx/instructions/convert.cpp
  ptx/instructions/floating.cpp
  ptx/instructions/integer.cpp
  ptx/instructions/load_store.cpp
  ptx/instructions/matrix_move.cpp
  ptx/instructions/matrix_multiply.cpp
  ptx/instructions/mbarrier.cpp
  ptx/instructions/move.cpp
  ptx/instructions/synchronization.cpp
  ptx/instructions/tensor_access.cpp
  ptx/instructions/tensor_product.cpp
  ptx/instructions/warpgroup.cpp
  ptx/launch.cpp
  ptx/lexer.cpp
  ptx/mbarriers.cpp
  ptx/memory_access.cpp
  ptx/module.cpp
  ptx/opcodes.cpp
  ptx/parser.cpp
  ptx/special_registers.cpp
  ptx/symbols.cpp
  ptx/tensor_memory.cpp
  ptx/warp.cpp
  ptx/wgmma_queue.cpp)
target_precompile_headers(attngen_sim_ptx PRIVATE
  <algorithm> <array> <cmath> <deque> <functional> <map> <optional> <span> <stdexcept> <string> <variant> <vector>)

add_subdirectory(amdgcn)

# host/ is compiled into each library, as it exports its calls under that vendor's names.
function(add_simulator name executor)
  add_library(${name} SHARED ${ARGN}
    host/capture.cpp
    host/chip.cpp
    host/device_api.cpp
    host/driver.cpp
    host/graph.cpp
    host/graph_api.cpp
    host/launch_api.cpp
    host/memory_api.cpp
    host/module_api.cpp
    host/report_api.cpp
    host/stream_api.cpp)
  # GCC rounds to f16 with a call, which its shared library has only from version 12 on.
  target_link_libraries(${name} PRIVATE attngen_sim_core ${executor} Threads::Threads gcc)
  target_include_directories(${name} PUBLIC include)
  target_precompile_headers(${name} PRIVATE host/driver.h)
  # -Bsymbolic keeps a call from one export to another away from a real driver in the same process.
  target_link_options(${name} PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/host/exports.map)
endfunction()

add_simulator(attngen_sim_cuda attngen_sim_ptx
  cuda/chips.cpp cuda/context_api.cpp cuda/load_ptx.cpp cuda/tensor_map_api.cpp)
add_simulator(attngen_sim_hip attngen_sim_amdgcn
  hip/chips.cpp hip/current_device.cpp hip/load_code_object.cpp)
target_compile_definitions(attngen_sim_hip PRIVATE ATTNGEN_SIM_HIP)
