#include "codegen/amd/backend.h"

#include <limits>

#include "llvm/Support/CommandLine.h"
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

/// LLVM 22 spills scalars to the lanes of 10 vector registers at most, and when it has to spill
/// those in turn, it loses some lanes. So it may take as many as it needs.
void keep_spilled_scalars_in_registers() {
  llvm::cl::Option* most =
      llvm::cl::getRegisteredOptions().lookup("amdgpu-num-vgprs-for-wwm-alloc");
  if (most == nullptr) throw Error("this LLVM lacks the option amdgpu-num-vgprs-for-wwm-alloc");
  // As the default, since lld resets every option to that.
  static_cast<llvm::cl::opt<unsigned>*>(most)->setInitialValue(
      std::numeric_limits<unsigned>::max());
}

}  // namespace

const Backend* find_backend(Target target) {
  static const std::vector<AmdBackend> kBackends = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    keep_spilled_scalars_in_registers();
    return std::vector<AmdBackend>(chips().begin(), chips().end());
  }();
  return find_among(kBackends, target);
}

}  // namespace attngen::codegen::amd
