find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# What other programs share with the CLI.
add_library(attngen_cli_support STATIC device.cpp options.cpp progress.cpp report.cpp)
target_link_libraries(attngen_cli_support PUBLIC attngen_harness nlohmann_json::nlohmann_json)

add_executable(attngen-cli
  bench.cpp cache.cpp doctor.cpp emit.cpp explain.cpp lengths_file.cpp list.cpp main.cpp model.cpp
  precompile.cpp run.cpp step_counts.cpp svg.cpp sweep_text.cpp tune.cpp workload.cpp)
add_dependencies(attngen-cli attngen-tune-worker)
set_target_properties(attngen-cli PROPERTIES OUTPUT_NAME attngen)
target_link_libraries(attngen-cli PRIVATE attngen_cli_support attngen_process attngen_tune_shared
                       CLI11::CLI11)
target_compile_definitions(attngen-cli PRIVATE ATTNGEN_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimise and runs for microseconds.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
