include(binding.cmake)
add_dependencies(attngen-python attngen-cli attngen_sim_cuda attngen_sim_hip)

# build/python/attngen is laid out as the wheel is, with links to the sources.
set(package ${PROJECT_BINARY_DIR}/python/attngen)
set_target_properties(attngen-python PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS attngen/*)
foreach(path IN LISTS sources ITEMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  # A wheel holds no links, so the library goes by its soname alone.
  set_target_properties(attngen-cli attngen-tune-worker PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
  install(TARGETS attngen-python DESTINATION attngen)
  install(TARGETS attngen attngen_sim_cuda attngen_sim_hip attngen-cli attngen-tune-worker
          RUNTIME DESTINATION attngen/bin LIBRARY DESTINATION attngen/lib NAMELINK_SKIP)
endif()
