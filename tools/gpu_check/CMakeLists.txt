add_executable(attngen-time time_kernel.cpp)
target_link_libraries(attngen-time PRIVATE attngen_cli_support)
