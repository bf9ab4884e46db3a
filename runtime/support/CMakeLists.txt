add_library(attngen_support OBJECT files.cpp folders.cpp fork_guard.cpp warn.cpp)
target_link_libraries(attngen_support PRIVATE fmt::fmt-header-only)

add_library(attngen_process STATIC process.cpp)
target_link_libraries(attngen_process PRIVATE fmt::fmt-header-only)

add_library(attngen_text STATIC text.cpp)
target_link_libraries(attngen_text PRIVATE attngen_llvm)
