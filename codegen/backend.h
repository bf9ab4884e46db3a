// The one door to a vendor's code.
#pragma once

#include <memory>
#include <string>

#include "codegen/plan/chip.h"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace mlir {
class DialectRegistry;
}  // namespace mlir

namespace attngen::codegen {

class Builder;
class Instructions;

class Backend {
 public:
  virtual ~Backend() = default;

  virtual const Chip& chip() const = 0;
  /// The dialects that its instructions are in, with their translations to LLVM IR.
  virtual void register_dialects(mlir::DialectRegistry& registry) const = 0;
  virtual std::unique_ptr<Instructions> instructions(Builder& builder) const = 0;
  /// For `code`, or without it for the assembler.
  virtual std::unique_ptr<llvm::TargetMachine> target_machine(const llvm::Module* code) const = 0;
  /// What LLVM runs after the common passes, in its pipeline syntax, each after a comma.
  virtual const char* last_passes() const { return ""; }
  /// Adds to LLVM's assembly what the hardware needs and LLVM lacks.
  virtual std::string amend(std::string assembly) const { return assembly; }

 protected:
  std::unique_ptr<llvm::TargetMachine> make_target_machine(const char* triple,
                                                           const std::string& features,
                                                           const char* suffix = "") const;
};

/// The one of a vendor's backends that serves `target`, or null.
const Backend* find_among(const auto& backends, Target target) {
  for (const Backend& backend : backends) {
    if (backend.chip().target == target) return &backend;
  }
  return nullptr;
}

/// Throws InvalidArgument for a value that is no Target.
const Backend& backend_for(Target target);

}  // namespace attngen::codegen
