#include "codegen/emit/llvm_backend.h"

#include <mutex>

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "mlir/Target/LLVMIR/Export.h"

namespace attngen::codegen {
namespace {

/// Legality is checked before LLVM sees the IR. Should something slip through, leaking one compile
/// is better than ending the host. This LLVM is private, so the handler affects no one else.
void throw_on_fatal_errors() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::install_fatal_error_handler(
        [](void* /*data*/, const char* reason, bool /*crash_report*/) {
          throw Error(std::string("LLVM failed: ") + reason);
        });
  });
}

/// Without a handler LLVM exits on an error. With one it carries on, so the errors are kept.
void record_error(const llvm::DiagnosticInfo* diagnostic, void* errors) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  llvm::raw_string_ostream stream(*static_cast<std::string*>(errors));
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
  stream << '\n';
}

/// Skips backend passes that take a third of its time on long blocks. Addresses are already one
/// base plus constants, so they find nothing.
struct SlowPassGate : llvm::OptPassGate {
  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef /*subject*/) const override {
    return pass != "Straight line strength reduction" && pass != "Nary reassociation";
  }
};

/// Hoists only out of the loops over keys. What left the loops over work items would take up
/// registers through all their steps, to spare a few instructions an item.
struct HoistFromSteps : llvm::PassInfoMixin<HoistFromSteps> {
  static bool writes_results(const llvm::BasicBlock* block) {
    constexpr unsigned kGlobalSpace = 1;
    return llvm::any_of(*block, [](const llvm::Instruction& instruction) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      return store != nullptr && store->getPointerAddressSpace() == kGlobalSpace;
    });
  }

  static llvm::PreservedAnalyses run(llvm::Loop& loop, llvm::LoopAnalysisManager& analyses,
                                     llvm::LoopStandardAnalysisResults& results,
                                     llvm::LPMUpdater& updater) {
    if (!loop.isInnermost() && llvm::any_of(loop.blocks(), writes_results))
      return llvm::PreservedAnalyses::all();
    return llvm::LICMPass(llvm::LICMOptions()).run(loop, analyses, results, updater);
  }
};

void optimise(llvm::Module& module, llvm::TargetMachine& machine, const Backend& backend) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  builder.registerPipelineParsingCallback(
      [](llvm::StringRef name, llvm::LoopPassManager& manager,
         llvm::ArrayRef<llvm::PassBuilder::PipelineElement> /*inner*/) {
        if (name != "hoist-from-steps") return false;
        manager.addPass(HoistFromSteps());
        return true;
      });

  // The code is already unrolled and vectorised, and the default pipelines would copy its loops.
  llvm::ModulePassManager passes;
  const std::string pipeline =
      "function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
      "loop-mssa(loop-rotate,hoist-from-steps),early-cse,instcombine<no-verify-fixpoint>,adce,"
      "simplifycfg)";
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline + backend.last_passes())) {
    throw Error("LLVM failed: " + llvm::toString(std::move(error)));
  }
  passes.run(module, modules);
}

}  // namespace

std::shared_mutex& llvm_options_mutex() {
  static std::shared_mutex mutex;
  return mutex;
}

std::string run_llvm(mlir::ModuleOp module, const Backend& backend, bool stop_at_ir) {
  throw_on_fatal_errors();
  const std::shared_lock options(llvm_options_mutex());
  std::string errors;
  SlowPassGate gate;
  llvm::LLVMContext context;
  context.setOptPassGate(gate);
  context.setDiagnosticHandlerCallBack(record_error, &errors);
  const std::unique_ptr<llvm::Module> translated =
      mlir::translateModuleToLLVMIR(module, context, "attngen");
  if (!translated) throw Error("the lowered module cannot be translated to LLVM IR");
  const std::unique_ptr<llvm::TargetMachine> machine = backend.target_machine(translated.get());
  translated->setTargetTriple(machine->getTargetTriple());
  translated->setDataLayout(machine->createDataLayout());
  optimise(*translated, *machine, backend);

  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  if (stop_at_ir) {
    translated->print(stream, nullptr);
  } else {
    llvm::legacy::PassManager passes;
    if (machine->addPassesToEmitFile(passes, stream, nullptr,
                                     llvm::CodeGenFileType::AssemblyFile)) {
      throw Error("LLVM cannot write assembly for this target");
    }
    passes.run(*translated);
  }
  if (!errors.empty()) throw Error("LLVM failed: " + errors);
  return stop_at_ir ? std::string(text) : backend.amend(std::string(text));
}

}  // namespace attngen::codegen
