find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_executable(attngen-cache-tests allocation_test.cpp c_api_test.cpp precompile_test.cpp)
target_link_libraries(attngen-cache-tests PRIVATE attngen_test_support)
add_test(NAME cache/api COMMAND attngen-cache-tests)

attngen_add_sanitized(attngen-cache-race-tests FLAGS -fsanitize=thread -O0
  SOURCES races_test.cpp store_test.cpp
  TESTED runtime/cache/store.cpp runtime/jit/cache_key.cpp runtime/jit/code_cache.cpp
         runtime/jit/get_kernel.cpp runtime/jit/precompile.cpp runtime/support/warn.cpp)
target_link_libraries(attngen-cache-race-tests PRIVATE GTest::gtest_main)
add_test(NAME cache/races COMMAND attngen-cache-race-tests)

add_test(NAME cache/cli COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cache.py)
set_tests_properties(cache/cli PROPERTIES ENVIRONMENT ATTNGEN_CLI=$<TARGET_FILE:attngen-cli>)
