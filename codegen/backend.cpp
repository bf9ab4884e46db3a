#include "codegen/backend.h"

#include "codegen/nvidia/backend.h"

namespace attngen::codegen {

const Backend& backend_for(Target target) {
  if (const Backend* backend = nvidia::find_backend(target)) return *backend;
  throw InvalidArgument("target " + std::to_string(static_cast<int>(target)) + " is no Target");
}

}  // namespace attngen::codegen
