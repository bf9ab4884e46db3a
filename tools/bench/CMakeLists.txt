add_executable(attngen-cache-time cache_time.cpp)
target_link_libraries(attngen-cache-time PRIVATE attngen fmt::fmt-header-only)

add_library(attngen_no_launch SHARED no_launch.cpp)
target_link_options(attngen_no_launch PRIVATE -Wl,--no-as-needed)
target_link_libraries(attngen_no_launch PRIVATE attngen_sim_cuda)
