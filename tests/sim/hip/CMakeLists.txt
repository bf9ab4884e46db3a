# These tests call the HIP simulator through AMD's own header.
set(code_objects)
foreach(chip gfx942 gfx950)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/fill.${chip}.hsaco)
  add_custom_command(OUTPUT ${output} DEPENDS fill.ll
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llc -mcpu=${chip} -filetype=obj -o ${output}.o
            ${CMAKE_CURRENT_SOURCE_DIR}/fill.ll
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/ld.lld -shared -o ${output} ${output}.o)
  list(APPEND code_objects ${output})
endforeach()

add_executable(attngen-sim-hip-tests ../capture_test.cpp runtime_rules_test.cpp ${code_objects})
target_link_libraries(attngen-sim-hip-tests PRIVATE
  attngen_sim_hip attngen_hip_headers GTest::gmock_main Threads::Threads)
target_compile_definitions(attngen-sim-hip-tests PRIVATE
  ATTNGEN_CODE_OBJECT_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(attngen-sim-hip-tests PRIVATE -O0)
add_test(NAME sim/hip COMMAND attngen-sim-hip-tests)
