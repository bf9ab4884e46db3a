add_executable(attngen-model-tests model_test.cpp)
target_link_libraries(attngen-model-tests PRIVATE attngen_test_support)
add_test(NAME unit/model COMMAND attngen-model-tests)
