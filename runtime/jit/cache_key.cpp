#include "runtime/jit/cache_key.h"

#include <fmt/format.h>

#include "codegen/emit/ptxas.h"
#include "runtime/cache/builds.h"
#include "runtime/jit/compile.h"

namespace attngen::jit {
namespace {

std::string tiles_text(const TileConfig& config) {
  // Binding the fields makes a new one a compile error until it is in the key.
  const auto& [query_tile, key_tile, warps, stages, warp_split] = config;
  return fmt::format(" tiles={}x{}/{}/{}/{}", query_tile, key_tile, warps, stages,
                     to_string(warp_split));
}

std::string assembler_name(Target target, bool assemble) {
  if (!assemble) return std::string(cache::kNoAssembler);
  if (vendor_of(target) == Vendor::Amd) return "llvm";
  static const std::string kPtxas = [] {
    const std::string path = codegen::find_tool("ptxas", "ATTNGEN_PTXAS");
    return path.empty() ? std::string(cache::kNoAssembler) : "ptxas+" + cache::fingerprint_of(path);
  }();
  return kPtxas;
}

}  // namespace

cache::Key cache_key(const Spec& spec, Target target, const CompileOptions& options) {
  return {.kernel = fmt::format("{} target={}{}", to_string(key_of(spec)), to_string(target),
                                options.config ? tiles_text(*options.config) : ""),
          .build = cache::own_build(),
          .assembler = assembler_name(target, options.assemble)};
}

}  // namespace attngen::jit
