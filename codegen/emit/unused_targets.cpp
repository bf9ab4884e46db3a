// lld names every backend and plug-in that LLVM was built with. Those that attngen does not use do
// nothing here, which keeps 50 MiB out of the library.
#include "llvm/Plugins/PassPlugin.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): LLVM's names
// The functions of the two real backends are renamed out of the way.
#define LLVMInitializeAMDGPUTargetInfo attngen_unused_1
#define LLVMInitializeAMDGPUTarget attngen_unused_2
#define LLVMInitializeAMDGPUTargetMC attngen_unused_3
#define LLVMInitializeAMDGPUAsmPrinter attngen_unused_4
#define LLVMInitializeAMDGPUAsmParser attngen_unused_5
#define LLVMInitializeNVPTXTargetInfo attngen_unused_6
#define LLVMInitializeNVPTXTarget attngen_unused_7
#define LLVMInitializeNVPTXTargetMC attngen_unused_8
#define LLVMInitializeNVPTXAsmPrinter attngen_unused_9

#define ATTNGEN_DO_NOTHING(function) \
  extern "C" void function() {}

#define LLVM_TARGET(name)                              \
  ATTNGEN_DO_NOTHING(LLVMInitialize##name##TargetInfo) \
  ATTNGEN_DO_NOTHING(LLVMInitialize##name##Target)     \
  ATTNGEN_DO_NOTHING(LLVMInitialize##name##TargetMC)
#include "llvm/Config/Targets.def"
#define LLVM_ASM_PRINTER(name) ATTNGEN_DO_NOTHING(LLVMInitialize##name##AsmPrinter)
#include "llvm/Config/AsmPrinters.def"
#define LLVM_ASM_PARSER(name) ATTNGEN_DO_NOTHING(LLVMInitialize##name##AsmParser)
#include "llvm/Config/AsmParsers.def"

#define HANDLE_EXTENSION(name) \
  llvm::PassPluginLibraryInfo get##name##PluginInfo() { return {}; }
#include "llvm/Support/Extension.def"
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
