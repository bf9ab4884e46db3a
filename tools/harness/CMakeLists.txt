find_package(nlohmann_json 3.11 REQUIRED)

add_library(attngen_harness STATIC
  batch.cpp blocks.cpp cache_writes.cpp check_inputs.cpp compare.cpp counters.cpp device_batch.cpp files.cpp number_formats.cpp
  evaluate.cpp random_inputs.cpp
  random_batch.cpp reference.cpp rows.cpp safetensors.cpp tensor.cpp timing.cpp)
target_link_libraries(attngen_harness
  PUBLIC attngen attngen_expression attngen_indices fmt::fmt-header-only
  PRIVATE attngen_driver nlohmann_json::nlohmann_json)
