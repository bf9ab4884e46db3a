#include "codegen/nvidia/backend.h"

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include "codegen/nvidia/instructions.h"
#include "codegen/threads/instructions.h"

namespace attngen::codegen::nvidia {
namespace {

class NvidiaBackend : public Backend {
 public:
  explicit NvidiaBackend(const NvidiaChip& chip) : chip_(&chip) {}

  const Chip& chip() const override { return *chip_; }
  void register_dialects(mlir::DialectRegistry& registry) const override {
    register_nvvm(registry);
  }

  std::unique_ptr<Instructions> instructions(Builder& builder) const override {
    return make_instructions(builder, *chip_);
  }

  std::unique_ptr<llvm::TargetMachine> target_machine() const override {
    const llvm::Triple triple("nvptx64-nvidia-cuda");
    std::string error;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
    if (target == nullptr) throw Error("LLVM has no NVPTX backend: " + error);
    return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
        triple, to_string(chip_->target), "+ptx" + std::to_string(chip_->ptx_version), {}, {}));
  }

 private:
  const NvidiaChip* chip_;
};

}  // namespace

const Backend* find_backend(Target target) {
  static const std::vector<NvidiaBackend> kBackends = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return std::vector<NvidiaBackend>(chips().begin(), chips().end());
  }();
  for (const NvidiaBackend& backend : kBackends) {
    if (backend.chip().target == target) return &backend;
  }
  return nullptr;
}

}  // namespace attngen::codegen::nvidia
