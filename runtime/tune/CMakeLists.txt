find_package(nlohmann_json 3.11 REQUIRED)

# What the library shares with the worker and the command line.
add_library(attngen_tune_shared STATIC cards.cpp protocol.cpp workload.cpp)
target_compile_definitions(attngen_tune_shared PRIVATE ATTNGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(attngen_tune_shared PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)

add_library(attngen_tune OBJECT
  candidates.cpp journal.cpp model.cpp store.cpp sweep.cpp tuned_code.cpp tuning_file.cpp
  workers.cpp)
target_link_libraries(attngen_tune
  PUBLIC attngen_tune_shared
  PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
