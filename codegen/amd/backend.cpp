#include "codegen/amd/backend.h"

#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include "codegen/amd/errata.h"
#include "codegen/amd/instructions.h"

namespace attngen::codegen::amd {
namespace {

class AmdBackend : public Backend {
 public:
  explicit AmdBackend(const AmdChip& chip) : chip_(&chip) {}

  const Chip& chip() const override { return *chip_; }
  void register_dialects(mlir::DialectRegistry& registry) const override {
    register_rocdl(registry);
  }

  std::unique_ptr<Instructions> instructions(Builder& builder) const override {
    return (chip_->generation == Generation::Gfx9 ? make_cdna_instructions
                                                  : make_wave32_instructions)(builder, *chip_);
  }

  // With neither sramecc nor xnack named, the code runs under any setting of them.
  std::unique_ptr<llvm::TargetMachine> target_machine(const llvm::Module* /*code*/) const override {
    return make_target_machine("amdgcn-amd-amdhsa", "");
  }

  // It finds which of the inputs that the hardware can set up the kernel does without.
  const char* last_passes() const override { return ",amdgpu-attributor"; }

  std::string amend(std::string assembly) const override {
    return chip_->generation == Generation::Gfx125 ? with_errata_avoided(assembly) : assembly;
  }

 private:
  const AmdChip* chip_;
};

}  // namespace

const Backend* find_backend(Target target) {
  static const std::vector<AmdBackend> kBackends = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    return std::vector<AmdBackend>(chips().begin(), chips().end());
  }();
  return find_among(kBackends, target);
}

}  // namespace attngen::codegen::amd
