if(TARGET attngen)
  add_subdirectory(harness)
  add_subdirectory(attngen)
endif()
