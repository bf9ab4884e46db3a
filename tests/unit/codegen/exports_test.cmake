# The host may hold another LLVM, so the library must neither export ours nor import theirs.
execute_process(COMMAND ${NM} --dynamic --demangle ${LIBRARY} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES " T attngen::jit::get_kernel")
  message(FATAL_ERROR "get_kernel is not exported")
endif()
if(symbols MATCHES "[^\n]*(llvm::|mlir::| LLVM|attngen::codegen| cu[A-Z])[^\n]*")
  message(FATAL_ERROR "a private symbol is dynamic: ${CMAKE_MATCH_0}")
endif()
