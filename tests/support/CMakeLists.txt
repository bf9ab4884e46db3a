# What a test of the library or the harness links. The slow work is theirs, so the tests themselves
# are built without optimisation, which halves their build time.
add_library(attngen_test_support INTERFACE)
target_link_libraries(attngen_test_support INTERFACE attngen_harness GTest::gtest_main Threads::Threads)
target_compile_options(attngen_test_support INTERFACE -O0)
