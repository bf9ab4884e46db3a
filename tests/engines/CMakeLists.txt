find_package(Python REQUIRED COMPONENTS Interpreter)

# The engines take most of a minute to compile and import, so the tests share their bytecode, and
# their kernels.
function(add_engine_test name configurations)
  add_test(NAME engines/${name} ${configurations} COMMAND Python::Interpreter -m unittest ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST engines/${name} PROPERTY ENVIRONMENT
    ATTNGEN_DEVICE=sim ATTNGEN_PTXAS=none ATTNGEN_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/kernels
    OMP_NUM_THREADS=1 PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/bytecode)
  set_property(TEST engines/${name} PROPERTY COST 200) # The longest tests start first.
endfunction()

add_engine_test(vllm "" test_vllm_ranks.Ranks test_vllm.Models test_vllm_steps
                test_vllm_writers)
add_engine_test(sglang "" test_sglang.Models)
add_engine_test(vllm/all "CONFIGURATIONS;All" test_vllm_ranks.MoreRanks test_vllm.MoreModels)
add_engine_test(sglang/all "CONFIGURATIONS;All" test_sglang.MoreModels)
