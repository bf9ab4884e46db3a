# The installed package: the library, its headers, the simulators and the CLI. It can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(attngen-cli attngen-tune-worker PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})

install(TARGETS attngen EXPORT attngen-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS attngen-cli attngen-tune-worker attngen_sim_cuda attngen_sim_hip)
install(DIRECTORY runtime/include/attngen TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES LICENSE NOTICE TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/attngen)
install(EXPORT attngen-targets NAMESPACE attngen:: DESTINATION ${package_dir}
        FILE attngen-targets.cmake)
write_basic_package_version_file(attngen-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/attngen-config.cmake ${PROJECT_BINARY_DIR}/attngen-config-version.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_FILE_NAME attngen-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  include(CPack)
endif()
