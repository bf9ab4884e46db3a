add_library(attngen_cache OBJECT builds.cpp entry.cpp maintenance.cpp store.cpp)
target_compile_definitions(attngen_cache PRIVATE ATTNGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(attngen_cache PRIVATE attngen_llvm fmt::fmt-header-only)
