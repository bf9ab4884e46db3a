add_executable(attngen-harness-tests inputs_test.cpp reference_test.cpp storage_test.cpp)
target_link_libraries(attngen-harness-tests PRIVATE attngen_test_support)
add_test(NAME unit/harness COMMAND attngen-harness-tests)
