add_executable(attngen-opt main.cpp)
target_link_libraries(attngen-opt PRIVATE attngen_codegen attngen_spec)
