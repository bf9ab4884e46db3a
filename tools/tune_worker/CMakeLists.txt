add_executable(attngen-tune-worker main.cpp)
target_link_libraries(attngen-tune-worker PRIVATE attngen_harness attngen_tune_shared)
