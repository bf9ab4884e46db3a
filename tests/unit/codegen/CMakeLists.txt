# Layouts and plans are plain C++, and the library does not export them.
add_executable(attngen-plan-tests layout_test.cpp plan_test.cpp)
target_link_libraries(attngen-plan-tests PRIVATE attngen_codegen attngen_spec GTest::gtest_main)
add_test(NAME unit/plan COMMAND attngen-plan-tests)

add_executable(attngen-compile-tests cdna_test.cpp compile_test.cpp hopper_test.cpp presets_test.cpp
  wave32_test.cpp)
target_link_libraries(attngen-compile-tests PRIVATE attngen_process attngen_test_support)
target_compile_definitions(attngen-compile-tests PRIVATE
  ATTNGEN_LLVM_OBJDUMP="${LLVM_TOOLS_BINARY_DIR}/llvm-objdump")
add_test(NAME unit/compile COMMAND attngen-compile-tests --gtest_filter=-Targets/Presets*)
set_property(TEST unit/compile PROPERTY COST 50)
foreach(chip sm_80 sm_86 sm_89 sm_90a sm_100a sm_100f sm_120 gfx942 gfx950 gfx1100 gfx1151 gfx1201 gfx1250)
  add_test(NAME presets/${chip} COMMAND attngen-compile-tests --gtest_filter=*Presets*/${chip})
  add_test(NAME presets/${chip}/all CONFIGURATIONS All COMMAND attngen-compile-tests --gtest_filter=*Presets*/${chip})
  set_tests_properties(presets/${chip}/all PROPERTIES ENVIRONMENT ATTNGEN_TEST_ALL_PRESETS=1)
endforeach()

add_test(NAME exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:attngen>
         -P ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.cmake)
add_test(NAME names COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/names_test.cmake)
