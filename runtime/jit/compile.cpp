#include "runtime/jit/compile.h"

#include "codegen/backend.h"
#include "codegen/emit/code_object.h"
#include "codegen/emit/pipeline.h"
#include "codegen/emit/ptxas.h"
#include "runtime/jit/cache_key.h"
#include "runtime/support/fork_guard.h"

namespace attngen::jit {
namespace {

constexpr const char* kNoPtxas =
    "ptxas was not found. Put it on the PATH, or name it in ATTNGEN_PTXAS";

void assemble(Artifact& artifact) {
  if (vendor_of(artifact.target) == Vendor::Amd) {
    codegen::link_code_object(artifact);
  } else if (toolchain().ptxas_path.empty()) {
    artifact.assembler_log = kNoPtxas;
  } else {
    codegen::assemble(toolchain().ptxas_path, artifact);
  }
}

std::string emit_source(const codegen::Source& source, Target target, Format format,
                        const std::optional<TileConfig>& config) {
  const support::ForkGuard guard;
  const bool amd = vendor_of(target) == Vendor::Amd;
  if (amd && format == Format::Ptx) {
    throw InvalidArgument(std::string(to_string(target)) + " has no PTX; its assembly is isa");
  }
  std::string text = codegen::generate(source, target, format, config).text;
  if (amd && format == Format::Isa) return text;
  if (format != Format::Binary && format != Format::Isa) return text;
  Artifact artifact{.target = target, .assembly = std::move(text)};
  assemble(artifact);
  if (artifact.binary.empty()) throw Error(artifact.assembler_log);
  if (format == Format::Binary) return artifact.binary;
  if (toolchain().nvdisasm_path.empty()) {
    throw Error("nvdisasm was not found. Put it on the PATH, or name it in ATTNGEN_NVDISASM");
  }
  return codegen::disassemble(toolchain().nvdisasm_path, artifact.binary);
}

}  // namespace

Compiled compile_resolved(const Spec& spec, Target target, const CompileOptions& options) {
  const support::ForkGuard guard;
  codegen::Generated generated = codegen::generate(spec, target, Format::Ptx, options.config);
  Compiled compiled{{.spec = spec,
                     .target = target,
                     .cache_key = cache_key(spec, target, options).text(),
                     .schedule = spec.op == Op::Append ? "one warp for some heads of a token"
                                 : spec.op == Op::Calibrate
                                     ? "one block, whose warps take the heads in turn"
                                     : "one warp per token and head",
                     .entry_points = std::move(generated.entry_points),
                     .assembly = std::move(generated.text),
                     .assembler_log = "no binary was asked for"}};
  Artifact& artifact = compiled.artifact;
  if (const auto& tiling = generated.tiling) {
    artifact.schedule = tiling->describe();
    artifact.fp8_products = tiling->in_fp8();
    artifact.config = tiling->config;
    artifact.config_reason = tiling->reason;
    compiled.plan = generated.plan;
  }
  if (options.assemble) assemble(artifact);
  for (EntryPoint& entry : artifact.entry_points) {
    entry.blocks_per_sm = codegen::backend_for(target).chip().resident_blocks(
        entry.threads, entry.shared_bytes, entry.registers.value_or(0));
  }
  return compiled;
}

Artifact compile(const Spec& spec, Target target, const CompileOptions& options) {
  return compile_resolved(resolve(spec, target), target, options).artifact;
}

std::string emit(const Spec& spec, Target target, Format format,
                 const std::optional<TileConfig>& config) {
  return emit_source(resolve(spec, target), target, format, config);
}

std::string emit_from_mlir(std::string_view source, std::string_view file_name, Target target,
                           Format format, const std::optional<TileConfig>& config) {
  return emit_source(codegen::MlirSource{source, file_name}, target, format, config);
}

const Toolchain& toolchain() {
  const support::ForkGuard guard;
  static const Toolchain kToolchain = [] {
    const std::string ptxas = codegen::find_tool("ptxas", "ATTNGEN_PTXAS");
    return Toolchain{.attngen_version = ATTNGEN_VERSION,
                     .llvm_version = codegen::llvm_version(),
                     .ptxas_path = ptxas,
                     .ptxas_version = ptxas.empty() ? "" : codegen::ptxas_version(ptxas),
                     .nvdisasm_path = codegen::find_tool("nvdisasm", "ATTNGEN_NVDISASM")};
  }();
  return kToolchain;
}

}  // namespace attngen::jit
