add_executable(attngen-kernel-tests
  batches_test.cpp cache_writes_test.cpp pipeline_stages_test.cpp fp8_queries_test.cpp latent_test.cpp
  devices_test.cpp expressions_test.cpp formats_test.cpp fp8_test.cpp graph_test.cpp kernel_test.cpp launch_test.cpp
  masks_test.cpp measure.cpp merge_test.cpp overruns_test.cpp plan_test.cpp steps_test.cpp
  random_specs_test.cpp scores_test.cpp strides_test.cpp tiles_test.cpp work_test.cpp)

# The README's example, which launch_test.cpp calls.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${readme}")
file(CONFIGURE OUTPUT readme.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
target_sources(attngen-kernel-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/readme.cpp)
target_link_libraries(attngen-kernel-tests PRIVATE attngen_test_support)
target_precompile_headers(attngen-kernel-tests PRIVATE <gtest/gtest.h> <filesystem> <fstream> <ranges>)

# One run on the simulator. Each has its own seed, so no two try the same random specs. The usual
# tier takes the first half of them, and `ctest -C All` then has one more run with all.
function(add_kernel_tests chip seed specs async order filter)
  set(name kernels/${chip}/${async})
  set(environment ATTNGEN_DEVICE=sim ATTNGEN_SIM_TARGET=${chip} ATTNGEN_SIM_ASYNC=${async}
    ATTNGEN_SIM_ORDER=${order} ATTNGEN_TEST_SEED=${seed})
  math(EXPR half "${specs} / 2")
  add_test(NAME ${name} COMMAND attngen-kernel-tests --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment};ATTNGEN_TEST_SPECS=${half}" TIMEOUT 1200
                       COST ${specs})
  if(specs GREATER 0)
    add_test(NAME ${name}/all CONFIGURATIONS All
             COMMAND attngen-kernel-tests --gtest_brief=1 --gtest_filter=Seeded/*:RandomConfig*)
    set_tests_properties(${name}/all PROPERTIES ENVIRONMENT "${environment};ATTNGEN_TEST_SPECS=${specs}" TIMEOUT 1200)
  endif()
endfunction()

add_kernel_tests(sm_80 1 70 late forward *)
add_kernel_tests(sm_90a 2 80 early random *)
add_kernel_tests(sm_90a 10 60 late reverse Seeded/*Agrees*:RandomConfig*:ManyItems*:Ops/*)
add_kernel_tests(sm_80,sm_120 7 0 late forward TwoDevices.*)
add_kernel_tests(gfx942,gfx950 17 0 late forward TwoDevices.*)
add_kernel_tests(sm_86 3 40 early reverse Seeded/*)
add_kernel_tests(sm_89 4 40 late random Seeded/*:Encodings/*)
add_kernel_tests(sm_100a 5 60 late reverse Seeded/*:RandomConfig*:ManyItems*:Formats.*:Groups.*)
add_kernel_tests(sm_100f 11 20 early random Seeded/*)
add_kernel_tests(sm_120 6 40 early forward Seeded/*)
add_kernel_tests(gfx942 8 70 late random *)
add_kernel_tests(gfx950 9 60 late reverse -Counters.A*:Counters.One*:Masks/*:Plans.*:SharedPrefixes.*)
add_kernel_tests(gfx1100 12 30 late random Seeded/*:RandomConfig*:Lists.*)
add_kernel_tests(gfx1201 14 30 late reverse Seeded/*:RandomConfig*)
add_kernel_tests(gfx1250 15 40 late random Seeded/*:RandomConfig*)
# These run gfx1100's, gfx1151's and gfx1201's code.
add_kernel_tests(gfx1102 18 4 early forward Seeded/*)
add_kernel_tests(gfx1150 13 10 early reverse Seeded/*)
add_kernel_tests(gfx1200 19 4 early forward Seeded/*)
