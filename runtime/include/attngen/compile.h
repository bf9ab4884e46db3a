// From a spec to code. Nothing here needs a GPU or a driver.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/spec.h"
#include "attngen/target.h"

namespace attngen::jit {

/// What the warps of a block divide among themselves. Groups, on sm_90a: groups of four warps
/// divide the queries, and one more group, which `warps` does not count, only loads. On AMD, two
/// such groups do their own loads, and take turns at the matrix units.
enum class WarpSplit { Queries, Keys, Groups };

constexpr std::string_view to_string(WarpSplit split) {
  return split == WarpSplit::Keys ? "keys" : split == WarpSplit::Groups ? "groups" : "queries";
}

/// How an attention kernel is tiled. kernels.def holds the defaults.
struct TileConfig {
  int query_tile = 0;  ///< Rows of a block. A row is one head of one token.
  int key_tile = 0;    ///< Keys of a block in one step.
  int warps = 0;
  int stages = 0;  ///< Buffers for K, and for V.
  WarpSplit warp_split = WarpSplit::Queries;

  bool operator==(const TileConfig&) const = default;
};

struct CompileOptions {
  std::optional<TileConfig> config;  ///< In place of the default. An illegal one is refused.
  bool assemble = true;              ///< Also build a binary. NVIDIA's needs ptxas.
};

/// One entry point of an artifact.
struct EntryPoint {
  std::string name;
  int threads = 0;
  int shared_bytes = 0;
  std::optional<int> registers;    ///< Per thread. Known only with a binary.
  std::optional<int> spill_bytes;  ///< Local memory per thread. Known only with a binary.
  int blocks_per_sm = 0;           ///< Without a binary, by shared memory and threads alone.
};

struct Artifact {
  Spec spec;  ///< Resolved.
  Target target{};
  std::string cache_key;
  std::string schedule;              ///< In words.
  bool fp8_products = false;         ///< Whether the matrix instructions take FP8.
  std::optional<TileConfig> config;  ///< Only for decode and prefill.
  std::string config_reason;
  std::vector<EntryPoint> entry_points;  ///< The operation's own comes first.
  std::string assembly;                  ///< PTX or AMDGCN.
  std::string binary;                    ///< A cubin or a code object, or empty.
  std::string assembler_log;             ///< What ptxas said, or why it did not run.
};

ATTNGEN_API Artifact compile(const Spec& spec, Target target, const CompileOptions& options = {});

/// The stages of a compile, in order.
enum class Format { Mlir, Tile, Llvm, Ptx, Binary, Isa };

/// One stage's output. For NVIDIA, Binary needs ptxas, and Isa nvdisasm too. AMD has no Ptx.
ATTNGEN_API std::string emit(const Spec& spec, Target target, Format format,
                             const std::optional<TileConfig>& config = {});

/// The same from hand-written MLIR that holds one attn op. Errors cite `file_name`.
ATTNGEN_API std::string emit_from_mlir(std::string_view source, std::string_view file_name,
                                       Target target, Format format,
                                       const std::optional<TileConfig>& config = {});

struct Toolchain {
  std::string attngen_version;
  std::string llvm_version;
  std::string ptxas_path;  ///< Empty if there is none.
  std::string ptxas_version;
  std::string nvdisasm_path;  ///< Empty if there is none.
};

ATTNGEN_API const Toolchain& toolchain();

}  // namespace attngen::jit
