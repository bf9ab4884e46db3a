cmake_minimum_required(VERSION 3.25)
project(decode_loop CXX)

find_package(attngen 0.1 REQUIRED)

add_executable(decode_loop decode_loop.cpp)
target_link_libraries(decode_loop PRIVATE attngen::attngen ${CMAKE_DL_LIBS})
