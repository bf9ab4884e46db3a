add_subdirectory(attngen)
add_subdirectory(harness)
add_subdirectory(sim)
add_subdirectory(tune_worker)

# A project that only uses attngen has no need of these.
if(PROJECT_IS_TOP_LEVEL OR ATTNGEN_BUILD_TESTS)
  add_subdirectory(attngen-opt)
  add_subdirectory(bench)
  add_subdirectory(gpu_check)
endif()
