add_subdirectory(attngen)
add_subdirectory(attngen-opt)
add_subdirectory(gpu_check)
add_subdirectory(harness)
