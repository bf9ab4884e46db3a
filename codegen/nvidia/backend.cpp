#include "codegen/nvidia/backend.h"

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
    return make_target_machine("nvptx64-nvidia-cuda", "+ptx" + std::to_string(chip_->ptx_version));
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
  return find_among(kBackends, target);
}

}  // namespace attngen::codegen::nvidia
