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
  core/options.cpp
  core/placement.cpp
  core/scheduler.cpp
  core/shared_memory.cpp)

add_library(attngen_sim_ptx OBJECT
  ptx/assembler.cpp
  ptx/control_flow.cpp
  ptx/decoder.cpp
  ptx/instructions/async_copy.cpp
  ptx/instructions/atomic.cpp
  ptx/instructions/bits.cpp
  ptx/instructions/collective.cpp
  ptx/instructions/compare.cpp
  ptx/instructions/convert.cpp
  ptx/instructions/floating.cpp
  ptx/instructions/integer.cpp
  ptx/instructions/load_store.cpp
  ptx/instructions/matrix_move.cpp
  ptx/instructions/matrix_multiply.cpp
  ptx/instructions/move.cpp
  ptx/instructions/synchronization.cpp
  ptx/launch.cpp
  ptx/lexer.cpp
  ptx/memory_access.cpp
  ptx/module.cpp
  ptx/opcodes.cpp
  ptx/parser.cpp
  ptx/special_registers.cpp
  ptx/symbols.cpp
  ptx/warp.cpp)
target_precompile_headers(attngen_sim_ptx PRIVATE
  <algorithm> <array> <cmath> <deque> <map> <optional> <span> <stdexcept> <string> <variant> <vector>)

add_subdirectory(amdgcn)

add_library(attngen_sim_cuda SHARED
  cuda/chips.cpp
  cuda/context_api.cpp
  cuda/device_api.cpp
  cuda/driver.cpp
  cuda/launch_api.cpp
  cuda/memory_api.cpp
  cuda/module_api.cpp
  cuda/report_api.cpp)
target_link_libraries(attngen_sim_cuda PRIVATE attngen_sim_core attngen_sim_ptx Threads::Threads)
target_include_directories(attngen_sim_cuda PUBLIC include)
target_link_options(attngen_sim_cuda PRIVATE LINKER:--no-undefined)
