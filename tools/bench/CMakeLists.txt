add_executable(attngen-cache-time cache_time.cpp)
target_link_libraries(attngen-cache-time PRIVATE attngen fmt::fmt-header-only)
