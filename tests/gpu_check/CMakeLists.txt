find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

foreach(name bundle tables)
  add_test(NAME gpu_check/${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_property(TEST gpu_check/${name} PROPERTY ENVIRONMENT ATTNGEN_BUILD_DIR=${PROJECT_BINARY_DIR}
    MOCK_GPU=$<TARGET_FILE:attngen_mock_gpu> PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/gpu_check)
endforeach()
set_property(TEST gpu_check/bundle PROPERTY COST 150)
