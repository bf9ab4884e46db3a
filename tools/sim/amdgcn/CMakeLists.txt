add_library(attngen_sim_amdgcn OBJECT
  argument_segment.cpp
  code_object.cpp
  data_parallel.cpp
  decoder.cpp
  disassembler.cpp
  instructions/addressing.cpp
  instructions/compare.cpp
  instructions/control.cpp
  instructions/convert.cpp
  instructions/cross_lane.cpp
  instructions/dual.cpp
  instructions/floating.cpp
  instructions/global_memory.cpp
  instructions/integer.cpp
  instructions/lds.cpp
  instructions/matrix.cpp
  instructions/scalar_alu.cpp
  instructions/scaled_convert.cpp
  instructions/transfer.cpp
  instructions/waits.cpp
  launch.cpp
  lds_banks.cpp
  module.cpp
  opcodes.cpp
  program.cpp
  spelling.cpp
  statement.cpp
  vector_alu.cpp
  vector_run.cpp
  wait_counters.cpp
  wave.cpp)
target_precompile_headers(attngen_sim_amdgcn PRIVATE
  <algorithm> <array> <cmath> <deque> <functional> <map> <memory> <optional> <span> <string> <vector>)

# Only LLVM's disassembler, and hidden, since the host may hold another LLVM.
attngen_add_llvm_archives(attngen_sim_llvm LLVMAMDGPUDisassembler LLVMMCDisassembler LLVMObject)
target_link_options(attngen_sim_llvm INTERFACE LINKER:--exclude-libs,ALL)
target_link_libraries(attngen_sim_amdgcn PUBLIC attngen_sim_llvm)
