#include "codegen/backend.h"

#include <mutex>

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

#include "codegen/amd/backend.h"
#include "codegen/nvidia/backend.h"

namespace attngen::codegen {

std::unique_ptr<llvm::TargetMachine> Backend::make_target_machine(const char* triple,
                                                                  const std::string& features,
                                                                  const char* suffix) const {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(llvm::Triple(triple), error);
  if (target == nullptr) throw Error("LLVM lacks a backend: " + error);
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      llvm::Triple(triple), std::string(to_string(chip().target)) + suffix, features, {}, {}));
}

const Backend& backend_for(Target target) {
  // LLVM's registries have no locks, so every vendor fills them before any compile reads them.
  static std::once_flag once;
  std::call_once(once, [] {
    nvidia::find_backend({});
    amd::find_backend({});
  });
  for (auto* find : {nvidia::find_backend, amd::find_backend}) {
    if (const Backend* backend = find(target)) return *backend;
  }
  throw InvalidArgument("target " + std::to_string(static_cast<int>(target)) + " is no Target");
}

}  // namespace attngen::codegen
