// What the runtime keeps of a compile, beyond the public artifact.
#pragma once

#include "attngen/compile.h"
#include "codegen/plan/grid.h"

namespace attngen::jit {

struct Compiled {
  Artifact artifact;
  std::optional<codegen::WorkPlan> plan;  ///< Only for attention.
};

/// The spec must be resolved.
Compiled compile_resolved(const Spec& spec, Target target, const CompileOptions& options);

/// The spec without what is only a launch argument.
inline Spec key_of(Spec spec) {
  spec.scale.reset();
  return spec;
}

}  // namespace attngen::jit
