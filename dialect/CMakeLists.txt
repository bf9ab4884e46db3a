set(generated)
foreach(name attn tile)
  set(parts dialect:dialect ops:op enums:enum attrs:attrdef)
  if(name STREQUAL tile)
    list(APPEND parts types:typedef)
  endif()
  foreach(part ${parts})
    string(REPLACE ":" ";" part ${part})
    list(GET part 0 file)
    list(GET part 1 generator)
    attngen_tablegen(generated ${name}/${name}.td ${name}/${name}_${file}.h.inc
                     -gen-${generator}-decls)
    attngen_tablegen(generated ${name}/${name}.td ${name}/${name}_${file}.cpp.inc
                     -gen-${generator}-defs)
  endforeach()
endforeach()

add_library(attngen_dialects STATIC ${generated}
  attn/attn.cpp
  layout/layout.cpp
  tile/ops.cpp tile/roles.cpp
  tile/tile.cpp)
target_link_libraries(attngen_dialects PUBLIC attngen_llvm)
