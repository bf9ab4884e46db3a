add_library(attngen_sim_amdgcn OBJECT
  module.cpp)
# Only LLVM's disassembler, and hidden, since the host may hold another LLVM.
attngen_add_llvm_archives(attngen_sim_llvm LLVMAMDGPUDisassembler)
target_link_options(attngen_sim_llvm INTERFACE LINKER:--exclude-libs,ALL)
target_link_libraries(attngen_sim_amdgcn PUBLIC attngen_sim_llvm)
