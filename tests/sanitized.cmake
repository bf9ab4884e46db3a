# The library's objects as an archive, in which private symbols can be reached.
add_library(attngen_internals STATIC $<TARGET_OBJECTS:attngen>)
get_target_property(library_needs attngen LINK_LIBRARIES)
target_link_libraries(attngen_internals PUBLIC ${library_needs})
target_link_options(attngen_internals PUBLIC -Wl,--build-id)
set_target_properties(attngen_internals PROPERTIES LINKER_LANGUAGE CXX)

# attngen_add_sanitized(NAME FLAGS flag... SOURCES file... TESTED path_from_the_root...)
# A program in which only these files are instrumented, which keeps the build short. The tested
# ones take the place of their namesakes in the archive.
function(attngen_add_sanitized name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FLAGS;SOURCES;TESTED")
  list(TRANSFORM given_TESTED PREPEND ${PROJECT_SOURCE_DIR}/)
  add_library(${name}-tested OBJECT ${given_TESTED})
  set_target_properties(${name}-tested PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Lint them once.
  target_compile_options(${name}-tested PUBLIC ${given_FLAGS} -fno-sanitize-recover=all -g1)
  target_link_options(${name}-tested PUBLIC ${given_FLAGS})
  target_link_libraries(${name}-tested PUBLIC attngen_internals)
  add_executable(${name} ${given_SOURCES})
  target_link_libraries(${name} PRIVATE ${name}-tested)
endfunction()
