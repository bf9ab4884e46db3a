# libFuzzer targets for the readers of files. `tools/dev fuzz` builds and runs them.
add_custom_target(fuzzers)

function(add_fuzzer reader)
  attngen_add_sanitized(attngen-fuzz-${reader} FLAGS -fsanitize=fuzzer,address,undefined -O1
                        SOURCES ${reader}.cpp TESTED ${ARGN})
  add_dependencies(fuzzers attngen-fuzz-${reader})
endfunction()

set(parser runtime/expression/errors.cpp runtime/expression/parse.cpp runtime/expression/print.cpp
    runtime/expression/tree.cpp runtime/spec/spelling.cpp)
add_fuzzer(cache_entry runtime/cache/entry.cpp runtime/jit/serialize.cpp)
add_fuzzer(expression ${parser})
add_fuzzer(model_config runtime/model/config.cpp runtime/model/layers.cpp runtime/model/model.cpp
           runtime/model/python_json.cpp runtime/model/unknown_keys.cpp)
add_fuzzer(spec runtime/spec/keys.cpp runtime/spec/parse.cpp runtime/spec/resolve.cpp
           runtime/spec/words.cpp ${parser})
add_fuzzer(tensor_file tools/harness/files.cpp tools/harness/number_formats.cpp
           tools/harness/safetensors.cpp tools/harness/tensor.cpp)
add_fuzzer(tuning_file runtime/tune/tuning_file.cpp)
