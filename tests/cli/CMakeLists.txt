find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_test(NAME cli COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cli.py)
set_tests_properties(cli PROPERTIES ENVIRONMENT ATTNGEN_CLI=$<TARGET_FILE:attngen-cli>)
