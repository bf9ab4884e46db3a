# Finds LLVM and MLIR 22 and defines attngen_llvm, which links them statically. A host may hold
# another LLVM (Triton's, ROCm's), and a GPU host may hold none.

find_program(ATTNGEN_LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(ATTNGEN_LLVM_CONFIG)
  execute_process(COMMAND ${ATTNGEN_LLVM_CONFIG} --libdir OUTPUT_VARIABLE llvm_libdir
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR 22.1 REQUIRED CONFIG HINTS ${llvm_libdir}/cmake/mlir)

find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)

find_package(ZLIB REQUIRED)
find_library(ATTNGEN_ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED) # manylinux has no libzstd.so.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld ATTNGEN_HAS_LLD)

# attngen_add_llvm_archives(NAME LIBRARY...) defines NAME, which links these libraries and all that
# they need. MLIR's imported archives name the shared libLLVM, so it collects their files instead.
function(attngen_add_llvm_archives name)
  set(pending ${ARGN})
  set(visited LLVM)
  set(archives)
  while(NOT pending STREQUAL "")
    list(POP_FRONT pending library)
    if(NOT library MATCHES "^(MLIR|LLVM|lld)" OR NOT TARGET ${library} OR library IN_LIST visited)
      continue()
    endif()
    list(APPEND visited ${library})
    get_target_property(file ${library} LOCATION)
    get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
    if(file)
      list(APPEND archives ${file})
    endif()
    list(APPEND pending ${needs})
  endwhile()

  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${name} INTERFACE "$<LINK_GROUP:RESCAN,${archives}>" ZLIB::ZLIB
                        ${ATTNGEN_ZSTD_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${name} INTERFACE -Wl,--gc-sections)
  if(ATTNGEN_HAS_LLD)
    target_link_options(${name} INTERFACE -fuse-ld=lld) # Several times faster here.
  endif()
endfunction()

attngen_add_llvm_archives(attngen_llvm
    MLIRArithToLLVM MLIRBuiltinToLLVMIRTranslation MLIRControlFlowToLLVM MLIRFuncDialect
    MLIRLLVMToLLVMIRTranslation MLIRMathToLLVM MLIRNVVMToLLVMIRTranslation MLIROptLib MLIRParser
    MLIRROCDLToLLVMIRTranslation MLIRSCFToControlFlow MLIRTransforms MLIRUBToLLVM
    LLVMAMDGPUAsmParser LLVMAMDGPUCodeGen LLVMFrontendOpenMP LLVMIRReader LLVMNVPTXCodeGen
    LLVMPasses lldELF LLVMDTLTO LLVMLTO LLVMOption)
target_include_directories(attngen_llvm SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})

# attngen_tablegen(LIST INPUT OUTPUT FLAG...) generates OUTPUT and appends it to LIST.
function(attngen_tablegen list input output)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  get_filename_component(folder ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${path} DEPENDS ${input}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${includes}
            ${CMAKE_CURRENT_SOURCE_DIR}/${input} -o ${path} --write-if-changed)
  set(${list} ${${list}} ${path} PARENT_SCOPE)
endfunction()
