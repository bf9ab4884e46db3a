add_executable(attngen-runtime-tests driver_test.cpp expression_test.cpp signature_test.cpp spec_test.cpp)
target_link_libraries(attngen-runtime-tests PRIVATE attngen_test_support)
add_library(attngen_old_rocm SHARED old_rocm.cpp)
target_link_options(attngen_old_rocm PRIVATE -Wl,--no-as-needed)
target_link_libraries(attngen_old_rocm PRIVATE attngen_sim_hip)
target_compile_definitions(attngen-runtime-tests PRIVATE OLD_ROCM="$<TARGET_FILE:attngen_old_rocm>")
add_dependencies(attngen-runtime-tests attngen_old_rocm)
add_test(NAME unit/runtime COMMAND attngen-runtime-tests)

find_path(ATTNGEN_CUDA_INCLUDE_DIR cuda.h
  HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include
  DOC "The directory of cuda.h, against which a test checks our driver prototypes")
if(ATTNGEN_CUDA_INCLUDE_DIR)
  target_sources(attngen-runtime-tests PRIVATE cuda_api_test.cpp)
  target_include_directories(attngen-runtime-tests SYSTEM PRIVATE ${ATTNGEN_CUDA_INCLUDE_DIR})
else()
  message(WARNING "Without cuda.h (ATTNGEN_CUDA_INCLUDE_DIR) the driver prototypes go unchecked")
endif()

find_path(ATTNGEN_HIP_INCLUDE_DIR hip/hip_runtime_api.h
  HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include
  DOC "The directory of hip/hip_runtime_api.h, against which tests check our use of HIP")
if(ATTNGEN_HIP_INCLUDE_DIR)
  add_library(attngen_hip_headers INTERFACE)
  target_include_directories(attngen_hip_headers SYSTEM INTERFACE ${ATTNGEN_HIP_INCLUDE_DIR})
  target_compile_definitions(attngen_hip_headers INTERFACE __HIP_PLATFORM_AMD__)
  target_sources(attngen-runtime-tests PRIVATE hip_api_test.cpp)
  target_link_libraries(attngen-runtime-tests PRIVATE attngen_hip_headers)
else()
  message(WARNING "Without HIP's headers (ATTNGEN_HIP_INCLUDE_DIR) our use of HIP goes unchecked")
endif()
