#include "codegen/amd/backend.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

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

  // gfx1250 may fault unless each kernel begins so. A write to MODE also makes it lose an
  // s_set_vgpr_msb that follows directly, and LLVM starts a kernel with such a write.
  std::string amend(std::string assembly) const override {
    if (chip_->generation != Generation::Gfx125) return assembly;
    std::string amended;
    bool is_at_start = false;
    for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
      const bool is_instruction =
          line.starts_with("\t") && !line.starts_with("\t.") && !line.starts_with("\t;");
      if (is_instruction && std::exchange(is_at_start, false)) {
        amended +=
            "\ts_mov_b64 s[64:65], 0\n\tv_nop\n\tglobal_prefetch_b8 v0, s[64:65] scope:SCOPE_SE\n";
      }
      amended.append(line).push_back('\n');
      if (line.starts_with("\ts_setreg")) amended += "\ts_nop 0\n";
      is_at_start |= line.starts_with("\t.type") && line.ends_with("@function");
    }
    return amended;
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
