#include "codegen/nvidia/backend.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include "codegen/nvidia/instructions.h"
#include "codegen/threads/instructions.h"

namespace attngen::codegen::nvidia {
namespace {

/// An instruction that came to a chip later than the chip came to PTX.
struct Latecomer {
  llvm::StringLiteral name;  ///< Part of an intrinsic's name, or of inline PTX.
  Target target;
  int ptx_version;
};

/// It brought targets such as sm_120f, which have more instructions than sm_120 and run on
/// all 12.x.
constexpr int kFirstFamilyVersion = 88;

constexpr Latecomer kLatecomers[] = {
    {"movmatrix", Target::Sm80, 78},    {"movmatrix", Target::Sm86, 78},
    {"e4m3x2", Target::Sm89, 81},       {"e5m2x2", Target::Sm89, 81},
    {"mma.m16n8k32", Target::Sm89, 84}, {"e2m1x2", Target::Sm120, kFirstFamilyVersion}};

/// The lowest that has the chip and the code's instructions, so that old drivers can load the PTX.
int ptx_version(const NvidiaChip& chip, const llvm::Module& code) {
  int version = chip.first_ptx_version;
  for (const llvm::Function& function : code) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call == nullptr) continue;
      const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
      const llvm::StringRef text =
          assembly != nullptr ? assembly->getAsmString() : call->getCalledOperand()->getName();
      for (const auto& [name, target, since] : kLatecomers) {
        if (target == chip.target && since > version && text.contains(name)) version = since;
      }
    }
  }
  return version;
}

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

  std::unique_ptr<llvm::TargetMachine> target_machine(const llvm::Module* code) const override {
    const int version = code != nullptr ? ptx_version(*chip_, *code) : chip_->first_ptx_version;
    const bool needs_family = chip_->target == Target::Sm120 && version == kFirstFamilyVersion;
    return make_target_machine("nvptx64-nvidia-cuda", "+ptx" + std::to_string(version),
                               needs_family ? "f" : "");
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
