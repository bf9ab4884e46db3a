add_library(attngen_spec OBJECT
  keys.cpp parse.cpp presets.cpp resolve.cpp spelling.cpp target.cpp words.cpp)
target_link_libraries(attngen_spec PRIVATE fmt::fmt-header-only)
