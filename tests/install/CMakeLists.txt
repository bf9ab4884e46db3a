find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_test(NAME install COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py)
set_tests_properties(install PROPERTIES ENVIRONMENT
  "ATTNGEN_BUILD_DIR=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")

add_test(NAME hosts COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_hosts.py)
set_tests_properties(hosts PROPERTIES ENVIRONMENT
  "ATTNGEN_LIBRARY=$<TARGET_FILE:attngen>;ATTNGEN_OTHER_LLVM=$<TARGET_FILE:LLVM>")
