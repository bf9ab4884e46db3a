find_package(nlohmann_json 3.11 REQUIRED)

add_library(attngen_model OBJECT
  config.cpp families.cpp layers.cpp model.cpp python_json.cpp unknown_keys.cpp)
target_link_libraries(attngen_model PRIVATE attngen_text fmt::fmt-header-only
                      nlohmann_json::nlohmann_json)
# This runs once, on a small file, and JSON takes long to optimise.
target_compile_options(attngen_model PRIVATE -O1)
