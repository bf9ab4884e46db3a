if(TARGET attngen_hip_headers)
  add_subdirectory(hip)
endif()

# These tests call the simulator as any CUDA program would, through the vendor's own header. That
# also checks the names, prototypes and numbers that the simulator spells out for itself.
find_path(ATTNGEN_CUDA_INCLUDE_DIR cuda.h
  HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include)
if(NOT ATTNGEN_CUDA_INCLUDE_DIR)
  message(WARNING "Without cuda.h (ATTNGEN_CUDA_INCLUDE_DIR) the simulator goes untested")
  return()
endif()
find_package(nlohmann_json 3.11 REQUIRED)

# operations.cpp runs on the host and, as these code objects, on the AMDGCN executor.
set(code_objects)
foreach(chip gfx942 gfx950 gfx1100 gfx1151 gfx1201 gfx1250)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/operations.${chip}.hsaco)
  add_custom_command(OUTPUT ${output} DEPENDS amdgcn/operations.cpp amdgcn/operations.h
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ --target=amdgcn-amd-amdhsa -mcpu=${chip} -nogpulib
            -std=c++20 -O2 -ffp-contract=off -fvisibility=hidden -I${PROJECT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/amdgcn/operations.cpp -o ${output})
  list(APPEND code_objects ${output})
endforeach()

add_executable(attngen-sim-tests
  ${code_objects}
  amdgcn/amd_device.cpp
  amdgcn/assembly_test.cpp
  amdgcn/checks_test.cpp
  amdgcn/counters_test.cpp
  amdgcn/instructions_test.cpp
  amdgcn/operations.cpp
  amdgcn/operations_test.cpp
  amdgcn/single_instructions_test.cpp
  amdgcn/wave32_test.cpp
  capture_test.cpp
  control_flow_test.cpp
  counters_test.cpp
  overlap_test.cpp
  driver_rules_test.cpp
  faults_test.cpp
  hopper_test.cpp
  instructions_test.cpp
  simulator_test.cpp
  triton_blackwell_test.cpp
  triton_hopper_test.cpp
  triton_kernels.cpp
  triton_matrix_test.cpp
  triton_scalar_test.cpp)
target_include_directories(attngen-sim-tests SYSTEM PRIVATE ${ATTNGEN_CUDA_INCLUDE_DIR})
target_link_libraries(attngen-sim-tests PRIVATE
  attngen_sim_amdgcn attngen_sim_core attngen_sim_cuda
  GTest::gmock_main nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(attngen-sim-tests PRIVATE
  ATTNGEN_CODE_OBJECT_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  ATTNGEN_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}"
  ATTNGEN_TRITON_DIR="${CMAKE_CURRENT_BINARY_DIR}/triton")
target_compile_options(attngen-sim-tests PRIVATE -O0) # They take longer to build than to run.
target_precompile_headers(attngen-sim-tests PRIVATE <gmock/gmock.h> <cuda.h> <random>)
add_test(NAME sim COMMAND attngen-sim-tests)

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME sim/triton COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/triton/make_kernels.py triton)
set_tests_properties(sim/triton PROPERTIES FIXTURES_SETUP triton_kernels COST 50
                     ENVIRONMENT TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton/cache)
add_test(NAME sim/triton-wave32
         COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/triton/make_kernels.py triton --wave32)
set_tests_properties(sim/triton-wave32 PROPERTIES FIXTURES_SETUP triton_kernels ENVIRONMENT
  "TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton/cache;PYTHONPATH=${PROJECT_BINARY_DIR}/newer-triton")
set_tests_properties(sim PROPERTIES FIXTURES_REQUIRED triton_kernels)
