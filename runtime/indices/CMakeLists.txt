# What a launch's checking mode shares with the tools' harness.
add_library(attngen_indices STATIC check.cpp visible_keys.cpp)
target_link_libraries(attngen_indices PRIVATE fmt::fmt-header-only)
