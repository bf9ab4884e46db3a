#include "codegen/emit/ptxas.h"

#include <filesystem>

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include "runtime/support/own_folder.h"
#include "runtime/support/process.h"

namespace attngen::codegen {
namespace {

using llvm::StringRef;

/// A private folder for one run of a tool.
class Scratch {
 public:
  Scratch() {
    if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("attngen", folder_)) {
      throw Error("cannot make a temporary folder: " + error.message());
    }
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() { std::ignore = llvm::sys::fs::remove_directories(folder_); }

  std::string path(StringRef name) const { return (folder_ + "/" + name).str(); }

  std::string write(StringRef name, StringRef bytes) const {
    std::error_code error;
    llvm::raw_fd_ostream file(path(name), error);
    if (!error) {
      file << bytes;
      file.close();
      error = file.error();
      file.clear_error();  // Or its destructor would end the process.
    }
    if (error) throw Error("cannot write " + path(name) + ": " + error.message());
    return path(name);
  }

  std::string read(StringRef name) const {
    const auto file = llvm::MemoryBuffer::getFile(path(name));
    return file ? (*file)->getBuffer().str() : "";
  }

 private:
  llvm::SmallString<128> folder_;
};

/// Gives all that the tool printed.
std::string run(const std::vector<std::string>& command) {
  constexpr std::chrono::seconds kLimit(60);
  const auto [failure, output, errors] = support::run_program(command, kLimit);
  if (!failure.empty()) throw Error(command[0] + " failed, as " + failure + ": " + errors + output);
  return errors + output;
}

/// The number that stands before the first `words` in `text`.
std::optional<int> number_before(StringRef text, StringRef words) {
  const std::size_t at = text.find(words);
  int number = 0;
  if (at == StringRef::npos || text.take_front(at).rsplit(' ').second.getAsInteger(10, number)) {
    return std::nullopt;
  }
  return number;
}

}  // namespace

std::string find_tool(const char* name, const char* variable) {
  if (const char* given = std::getenv(variable); given != nullptr && *given != 0) {
    if (StringRef(given) == "none") return "";
    if (llvm::sys::fs::can_execute(given)) return given;
    throw InvalidArgument(std::string(variable) + "=" + given + ": no such program. Give " + name +
                          "'s path, or none");
  }
  const std::string own_programs = support::own_folder().parent_path() / "bin";
  if (auto found = llvm::sys::findProgramByName(name, {own_programs})) return *found;
  if (auto found = llvm::sys::findProgramByName(name)) return *found;
  const char* home = std::getenv("CUDA_HOME");
  const std::string toolkit = std::string(home != nullptr ? home : "/usr/local/cuda") + "/bin";
  const auto found = llvm::sys::findProgramByName(name, {toolkit});
  return found ? *found : "";
}

std::string ptxas_version(const std::string& ptxas) {
  try {
    const std::string text = run({ptxas, "--version"});
    return StringRef(text).split(", V").second.split('\n').first.str();
  } catch (const Error&) {
    return "unknown";  // `assemble` will report what is wrong with it.
  }
}

void assemble(const std::string& ptxas, jit::Artifact& artifact) {
  try {
    const Scratch scratch;
    const StringRef chip =
        StringRef(artifact.assembly).split("\n.target ").second.split('\n').first;
    artifact.assembler_log =
        run({ptxas, "--gpu-name", chip.str(), "--verbose", "--output-file",
             scratch.path("kernel.cubin"), scratch.write("kernel.ptx", artifact.assembly)});
    artifact.binary = scratch.read("kernel.cubin");
  } catch (const Error& error) {
    artifact.assembler_log = error.what();
    return;
  }
  for (jit::EntryPoint& entry : artifact.entry_points) {
    const StringRef report =
        StringRef(artifact.assembler_log).split("entry function '" + entry.name + "'").second;
    entry.registers = number_before(report, " registers");
    entry.spill_bytes = number_before(report, " bytes stack frame");
  }
}

std::string disassemble(const std::string& nvdisasm, const std::string& cubin) {
  const Scratch scratch;
  return run({nvdisasm, "--print-code", scratch.write("kernel.cubin", cubin)});
}

}  // namespace attngen::codegen
