#include "codegen/emit/code_object.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <future>
#include <mutex>

#include "lld/Common/Driver.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

#include "codegen/emit/llvm_backend.h"
#include "runtime/support/descriptor.h"

LLD_HAS_DRIVER(elf)

namespace attngen::codegen {
namespace {

using llvm::StringRef;

std::string assemble_object(const std::string& assembly, Target chip) {
  const std::shared_lock options(llvm_options_mutex());
  const std::unique_ptr<llvm::TargetMachine> machine = backend_for(chip).target_machine(nullptr);
  const llvm::Target& target = machine->getTarget();
  const llvm::MCSubtargetInfo& subtarget = *machine->getMCSubtargetInfo();
  const llvm::MCTargetOptions& settings = machine->Options.MCOptions;

  std::string errors;
  llvm::raw_string_ostream error_stream(errors);
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(assembly), {});
  source.setDiagHandler(
      [](const llvm::SMDiagnostic& diagnostic, void* stream) {
        diagnostic.print(nullptr, *static_cast<llvm::raw_ostream*>(stream), /*ShowColors=*/false);
      },
      &error_stream);
  llvm::MCContext context(machine->getTargetTriple(), machine->getMCAsmInfo(),
                          machine->getMCRegisterInfo(), &subtarget, &source, &settings);
  const std::unique_ptr<llvm::MCObjectFileInfo> format(
      target.createMCObjectFileInfo(context, true));
  context.setObjectFileInfo(format.get());

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  std::unique_ptr<llvm::MCAsmBackend> backend(
      target.createMCAsmBackend(subtarget, *machine->getMCRegisterInfo(), settings));
  std::unique_ptr<llvm::MCObjectWriter> writer = backend->createObjectWriter(stream);
  std::unique_ptr<llvm::MCCodeEmitter> emitter(
      target.createMCCodeEmitter(*machine->getMCInstrInfo(), context));
  const std::unique_ptr<llvm::MCStreamer> streamer(
      target.createMCObjectStreamer(machine->getTargetTriple(), context, std::move(backend),
                                    std::move(writer), std::move(emitter), subtarget));
  const std::unique_ptr<llvm::MCAsmParser> parser(
      llvm::createMCAsmParser(source, context, *streamer, *machine->getMCAsmInfo()));
  const std::unique_ptr<llvm::MCTargetAsmParser> target_parser(
      target.createMCAsmParser(subtarget, *parser, *machine->getMCInstrInfo(), settings));
  parser->setTargetParser(*target_parser);
  if (parser->Run(/*NoInitialTextSection=*/false)) throw Error("the assembler failed: " + errors);
  return std::string(object);
}

using support::Descriptor;

void check(bool succeeded) {
  if (!succeeded) throw Error("cannot pass files to lld: " + support::last_error());
}

/// lld takes only paths. These need no writable disk.
std::string path_of(const Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

void run_lld(const std::string& input, const std::string& output) {
  const std::unique_lock options(llvm_options_mutex());
  static bool can_run = true;
  if (!can_run) throw Error("lld failed earlier in this process, and cannot run again");
  std::string errors;
  llvm::raw_string_ostream messages(errors);
  const lld::Result result = lld::lldMain(
      {"ld.lld", "-shared", "--threads=1", "--no-undefined", input.c_str(), "-o", output.c_str()},
      messages, messages, {{lld::Gnu, &lld::elf::link}});
  can_run = result.canRunAgain;
  if (result.retCode != 0) throw Error("lld failed: " + errors);
}

/// The output is a pipe. For a file, lld would take over the host's signals to delete it.
std::string link(const std::string& object) {
  const Descriptor input(memfd_create("attngen", MFD_CLOEXEC));
  check(input && write(input.get(), object.data(), object.size()) == std::ssize(object));
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0);
  const Descriptor from(ends[0]);
  const Descriptor to(ends[1]);

  // A child of the host may inherit the pipe, so its end cannot be waited for.
  std::future<void> linking = std::async(std::launch::async, run_lld, path_of(input), path_of(to));
  std::string linked;
  std::array<char, 4096> chunk{};
  for (bool done = false; !done;) {
    done = linking.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
    for (ssize_t size = 0; (size = read(from.get(), chunk.data(), chunk.size())) > 0;) {
      linked.append(chunk.data(), size);
    }
  }
  linking.get();
  return linked;
}

/// A field of a kernel's metadata that follows its name, as the fields are sorted.
std::optional<int> metadata(StringRef assembly, const std::string& kernel, StringRef field) {
  StringRef rest = assembly.split(".amdgpu_metadata").second;
  do {
    rest = rest.split(" .name:").second.ltrim();
  } while (!rest.empty() && !rest.starts_with(kernel + "\n"));
  int number = 0;
  rest = rest.split(field).second.ltrim();
  if (rest.consumeInteger(10, number)) return std::nullopt;
  return number;
}

}  // namespace

void link_code_object(jit::Artifact& artifact) {
  artifact.binary = link(assemble_object(artifact.assembly, artifact.target));
  artifact.assembler_log.clear();
  for (jit::EntryPoint& entry : artifact.entry_points) {
    entry.registers = metadata(artifact.assembly, entry.name, ".vgpr_count:");
    entry.spill_bytes = metadata(artifact.assembly, entry.name, ".private_segment_fixed_size:");
  }
}

}  // namespace attngen::codegen
