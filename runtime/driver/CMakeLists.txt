add_library(attngen_driver OBJECT
  common_driver.cpp cuda_driver.cpp hip_driver.cpp open.cpp shared_library.cpp)
target_link_libraries(attngen_driver PRIVATE fmt::fmt-header-only PUBLIC ${CMAKE_DL_LIBS})
