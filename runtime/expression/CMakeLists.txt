# An archive, as the generator and the harness read expressions too.
add_library(attngen_expression STATIC errors.cpp parse.cpp print.cpp tree.cpp ../spec/spelling.cpp)
target_link_libraries(attngen_expression PRIVATE fmt::fmt-header-only)
