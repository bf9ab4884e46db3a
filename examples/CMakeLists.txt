# Each example is a project of its own. This builds them in the tree too, for the linters.
add_executable(attngen-decode-loop decode_loop/decode_loop.cpp)
target_link_libraries(attngen-decode-loop PRIVATE attngen::attngen ${CMAKE_DL_LIBS})
