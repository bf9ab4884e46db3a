#include "tools/sim/amdgcn/disassembler.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <array>
#include <cstring>
#include <memory>
#include <mutex>

#include "tools/sim/amdgcn/module.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::amdgcn {

std::vector<Disassembled> disassemble(std::span<const std::byte> code, std::uint32_t address,
                                      const Chip& chip) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
  });
  const std::unique_ptr<void, decltype(&LLVMDisasmDispose)> context(
      LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", std::string(chip.name).c_str(),
                                  chip.has_32_lanes() ? "+real-true16" : "", nullptr, 0, nullptr,
                                  nullptr),
      LLVMDisasmDispose);
  if (!context) throw LoadError(concat("LLVM has no disassembler for ", chip.name));

  std::vector<Disassembled> result;
  std::array<char, 256> text{};
  while (!code.empty()) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(code.data()));
    const std::uint32_t size =
        LLVMDisasmInstruction(context.get(), bytes, code.size(), address, text.data(), text.size());
    if (size == 0) {
      throw LoadError(concat("the code at ", hex(address), " is no instruction of ", chip.name));
    }
    Disassembled& each = result.emplace_back(address, size);
    std::memcpy(&each.first_word, bytes, sizeof(each.first_word));
    each.text = text.data() + std::strspn(text.data(), " \t");
    each.text.erase(each.text.find_last_not_of(' ') + 1);
    code = code.subspan(size);
    address += size;
  }
  return result;
}

}  // namespace attngen::sim::amdgcn
