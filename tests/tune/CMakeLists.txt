find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# What the mock lacks is found in the simulator, except the symbol that would give that away.
add_library(attngen_mock_gpu SHARED mock_gpu.cpp)
target_link_options(attngen_mock_gpu PRIVATE
  -Wl,--no-as-needed -Wl,--defsym=attngenSimLastError=0)
target_link_libraries(attngen_mock_gpu PRIVATE attngen_sim_cuda ${CMAKE_DL_LIBS})

add_executable(attngen-tune-tests tune_test.cpp)
target_link_libraries(attngen-tune-tests PRIVATE attngen_test_support attngen_tune_shared)
target_compile_definitions(attngen-tune-tests PRIVATE
  VERSION_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/tuning-v1.json")
add_dependencies(attngen-tune-tests attngen-tune-worker)
add_test(NAME tune/library COMMAND attngen-tune-tests)
set_tests_properties(tune/library PROPERTIES ENVIRONMENT ATTNGEN_PTXAS=none)

set(environment
  ATTNGEN_CLI=$<TARGET_FILE:attngen-cli>
  MOCK_GPU=$<TARGET_FILE:attngen_mock_gpu>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tools/bench)
foreach(name tune bench doctor)
  add_test(NAME tune/${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(tune/${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
