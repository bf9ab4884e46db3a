find_package(Python REQUIRED COMPONENTS Interpreter)

# Each group is one process, as importing torch and transformers takes seconds.
function(add_python_test name)
  add_test(NAME python/${name} COMMAND Python::Interpreter -B -m unittest ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST python/${name} PROPERTY ENVIRONMENT
    PYTHONPATH=${PROJECT_BINARY_DIR}/python ATTNGEN_DEVICE=sim ATTNGEN_PTXAS=none OMP_NUM_THREADS=1
    CXX=${CMAKE_CXX_COMPILER} TORCHINDUCTOR_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/inductor)
  set_property(TEST python/${name} PROPERTY COST 40)
endfunction()

add_python_test(package test_package)
add_python_test(devices test_devices)
add_python_test(torch test_functions test_expressions test_latent test_operators test_flash_attn
                test_edges test_engine_tensors test_formats test_ranks test_streams)
add_python_test(transformers test_transformers test_docs)
