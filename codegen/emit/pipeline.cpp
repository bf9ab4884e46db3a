#include "codegen/emit/pipeline.h"

#include "llvm/Config/llvm-config.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

#include "codegen/emit/llvm_backend.h"
#include "codegen/passes.h"
#include "codegen/transforms/from_spec.h"
#include "dialect/tile/tile.h"
#include "runtime/support/text.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using jit::Format;

class Compilation {
 public:
  Compilation()
      : context_(registry(), MLIRContext::Threading::DISABLED),
        handler_(&context_, [this](Diagnostic& diagnostic) { record(diagnostic); }) {
    context_.printOpOnDiagnostic(false);
  }

  void read(const Spec& spec) {
    module_ = module_from_spec(context_, spec);
    if (failed(verify(*module_))) throw InvalidArgument(errors_);
  }

  void read(const MlirSource& source) {
    // A copy, since the parser needs a final NUL.
    const std::string text = support::decode_text(source.text);
    module_ = parseSourceString<ModuleOp>(text, &context_, source.file_name);
    if (!module_) throw InvalidArgument(errors_);
    Block& body = *module_->getBody();
    if (!llvm::hasSingleElement(body) ||
        !isa<attn::AttentionOp, attn::AppendOp, attn::CalibrateOp, attn::MergeOp>(body.front())) {
      throw InvalidArgument(
          std::string(source.file_name) +
          ": expected exactly one attn.attention, attn.append, attn.calibrate or attn.merge");
    }
  }

  template <class... Passes>
  void run(Passes... passes) {
    PassManager manager(&context_);
    (manager.addPass(std::move(passes)), ...);
    if (failed(manager.run(*module_))) throw Error("lowering failed: " + errors_);
  }

  ModuleOp module() { return *module_; }

  std::string text() {
    std::string text;
    llvm::raw_string_ostream stream(text);
    module_->print(stream, OpPrintingFlags().printNameLocAsPrefix());
    return text.ends_with('\n') ? text : text + '\n';
  }

 private:
  static DialectRegistry registry() {
    DialectRegistry registry;
    register_dialects(registry);
    return registry;
  }

  void record(Diagnostic& diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error) return;
    llvm::raw_string_ostream stream(errors_);
    if (!errors_.empty()) stream << '\n';
    if (auto where = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
      stream << where.getFilename().getValue() << ':' << where.getLine() << ':' << where.getColumn()
             << ": ";
    }
    stream << diagnostic;
  }

  MLIRContext context_;
  std::string errors_;
  ScopedDiagnosticHandler handler_;
  OwningOpRef<ModuleOp> module_;
};

std::vector<jit::EntryPoint> entry_points(ModuleOp module, const Chip& chip) {
  std::vector<jit::EntryPoint> entries;
  for (func::FuncOp kernel : module.getOps<func::FuncOp>()) {
    const auto number = [&](StringRef name) {
      return static_cast<int>(kernel->getAttrOfType<IntegerAttr>(name).getInt());
    };
    entries.push_back({.name = kernel.getName().str(),
                       .threads = number(tile::kWarpsAttr) * chip.lanes,
                       .shared_bytes = number(tile::kSharedBytesAttr)});
  }
  return entries;
}

}  // namespace

Generated generate(const Source& source, Target target, Format format,
                   const std::optional<jit::TileConfig>& config) {
  const Backend& backend = backend_for(target);
  Compilation compilation;
  std::visit([&](const auto& given) { compilation.read(given); }, source);

  Generated generated;
  if (format == Format::Mlir) {
    generated.text = compilation.text();
  } else {
    compilation.run(create_bound_keys(), create_fold_scales());
  }
  if (auto op = dyn_cast<attn::AttentionOp>(compilation.module().getBody()->front())) {
    const Choice choice = choose_tiles(op, backend.chip(), config);
    generated.tiling.emplace(choice.tiling);
    generated.plan.emplace(choice.tiling, choice.short_tiling);
  } else if (config) {
    throw InvalidArgument("only decode and prefill take a tile configuration");
  }
  if (format == Format::Mlir) return generated;

  compilation.run(create_attn_to_tile(target));
  generated.entry_points = entry_points(compilation.module(), backend.chip());
  if (format == Format::Tile) {
    generated.text = compilation.text();
    return generated;
  }

  compilation.run(create_tile_to_threads(target), createCSEPass(), createSCFToControlFlowPass(),
                  createConvertMathToLLVMPass(), createArithToLLVMConversionPass(),
                  createUBToLLVMConversionPass(), createConvertControlFlowToLLVMPass());
  generated.text = run_llvm(compilation.module(), backend, /*stop_at_ir=*/format == Format::Llvm);
  return generated;
}

std::string llvm_version() { return LLVM_VERSION_STRING; }

}  // namespace attngen::codegen
