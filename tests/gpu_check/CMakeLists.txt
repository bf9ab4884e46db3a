find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_test(NAME gpu_check COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_bundle.py)
set_tests_properties(gpu_check PROPERTIES ENVIRONMENT ATTNGEN_BUILD_DIR=${PROJECT_BINARY_DIR})
