# The library's objects as an archive, in which private symbols can be reached.
add_library(attngen_internals STATIC $<TARGET_OBJECTS:attngen>)
get_target_property(library_needs attngen LINK_LIBRARIES)
target_link_libraries(attngen_internals PUBLIC ${library_needs})
target_link_options(attngen_internals PUBLIC -Wl,--build-id)
set_target_properties(attngen_internals PROPERTIES LINKER_LANGUAGE CXX)

# attngen_add_sanitized(NAME SANITIZERS SOURCE... [LIBRARY_SOURCES PATH_UNDER_RUNTIME...])
# A program in which only these sources are instrumented, which keeps the build short. They take
# the place of their namesakes in the archive.
function(attngen_add_sanitized name sanitizers)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" LIBRARY_SOURCES)
  list(TRANSFORM given_LIBRARY_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/runtime/)
  add_executable(${name} ${given_UNPARSED_ARGUMENTS} ${given_LIBRARY_SOURCES})
  target_compile_options(${name} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all -O0 -g1)
  target_link_options(${name} PRIVATE -fsanitize=${sanitizers})
  target_link_libraries(${name} PRIVATE attngen_internals)
endfunction()
