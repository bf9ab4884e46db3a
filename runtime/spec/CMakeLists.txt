add_library(attngen_spec OBJECT
  cache_rules.cpp keys.cpp operators.cpp parse.cpp presets.cpp resolve.cpp resolve_once.cpp target.cpp words.cpp)
target_link_libraries(attngen_spec PUBLIC attngen_expression PRIVATE attngen_text fmt::fmt-header-only)
