#include <unistd.h>

#include <algorithm>

#include "attngen/compile.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/options.h"
#include "tools/attngen/report.h"
#include "tools/harness/files.h"

namespace attngen::cli {
namespace {

using jit::Format;

constexpr std::size_t kMaxMlirBytes = 16 << 20;

bool is_mlir_path(const std::string& word) {
  return !word.starts_with('@') && lower_case(word).ends_with(".mlir");
}

std::string emit_file(const KernelOptions& kernel, Format format) {
  if (kernel.spec.size() != 1) {
    throw InvalidArgument("an .mlir file states the whole problem, so give it alone, with no spec");
  }
  const std::string& path = kernel.spec[0];
  const std::vector<std::uint8_t> bytes = harness::InputFile(path).read(kMaxMlirBytes + 1);
  if (bytes.size() > kMaxMlirBytes) throw InvalidArgument(path + " is larger than 16 MiB");
  const auto config = chosen_config(kernel, []() -> jit::TileConfig {
    throw InvalidArgument(
        "with an .mlir file, --config needs all of query_tile, key_tile, warps, stages and "
        "warp_split");
  });
  return jit::emit_from_mlir(std::string(bytes.begin(), bytes.end()), path, chosen_target(kernel),
                             format, config);
}

std::string emit_spec(const KernelOptions& kernel, Format format) {
  const Target target = chosen_target(kernel);
  const Spec spec = resolve(parse_spec(kernel.spec), target);
  return jit::emit(spec, target, format, chosen_config(kernel, spec, target));
}

}  // namespace

void emit(const KernelOptions& kernel, const EmitOptions& options) {
  const char* assembly = vendor_of(chosen_target(kernel)) == Vendor::Amd ? "isa" : "ptx";
  const auto format = parse_choice<Format>("--format", options.format.value_or(assembly),
                                           {{"mlir", Format::Mlir},
                                            {"tile", Format::Tile},
                                            {"llvm", Format::Llvm},
                                            {"ptx", Format::Ptx},
                                            {"isa", Format::Isa},
                                            {"binary", Format::Binary}});
  const bool to_file = options.output && !is_standard_output(*options.output);
  if (to_file) {
    harness::check_writable(*options.output);
  } else if (format == Format::Binary && isatty(STDOUT_FILENO) != 0) {
    throw InvalidArgument("--format binary is not for a terminal; use -o FILE");
  }
  const std::string code = std::ranges::any_of(kernel.spec, is_mlir_path)
                               ? emit_file(kernel, format)
                               : emit_spec(kernel, format);
  if (to_file) {
    harness::write_file(*options.output, code);
  } else {
    print(code);
  }
}

}  // namespace attngen::cli
