#include "runtime/cache/builds.h"

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <fstream>
#include <span>

#include "llvm/Config/llvm-config.h"

#include "attngen/error.h"
#include "runtime/cache/entry.h"

namespace attngen::cache {
namespace {

std::string_view build_id_among(std::string_view notes, std::size_t alignment) {
  const auto aligned = [&](std::size_t at) { return (at + alignment - 1) / alignment * alignment; };
  while (notes.size() >= sizeof(ElfW(Nhdr))) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(notes.data());
    const std::size_t value_offset = aligned(sizeof note + note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with(ELF_NOTE_GNU)) {
      return notes.substr(value_offset, note.n_descsz);
    }
    notes.remove_prefix(std::min(notes.size(), aligned(value_offset + note.n_descsz)));
  }
  return {};
}

/// A callback of dl_iterate_phdr. Stops at the object that holds this very function.
int find_own_build_id(dl_phdr_info* object, std::size_t /*size*/, void* result) {
  const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
  const ElfW(Addr) own = reinterpret_cast<ElfW(Addr)>(&find_own_build_id) - object->dlpi_addr;
  if (std::ranges::none_of(segments, [&](const ElfW(Phdr) & segment) {
        return segment.p_type == PT_LOAD && own - segment.p_vaddr < segment.p_memsz;
      })) {
    return 0;
  }
  auto& id = *static_cast<std::string_view*>(result);
  for (const ElfW(Phdr) & segment : segments) {
    if (segment.p_type != PT_NOTE || !id.empty()) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
    id = build_id_among({notes, segment.p_memsz}, std::max<std::size_t>(segment.p_align, 4));
  }
  return 1;
}

}  // namespace

const std::string& own_build() {
  static const std::string& build = []() -> const std::string& {
    std::string_view id;
    dl_iterate_phdr(find_own_build_id, &id);
    if (id.empty()) throw Error("attngen was linked without --build-id, which cache keys need");
    return *new std::string(  // Never destroyed, as other threads may outlast main.
        fmt::format("attngen={}+{} llvm={}", ATTNGEN_VERSION, hash_of(id), LLVM_VERSION_STRING));
  }();
  return build;
}

std::string fingerprint_of(const std::string& program_path) {
  constexpr std::streamoff kEndBytes = 32 << 10;
  std::ifstream file(program_path, std::ios::binary | std::ios::ate);
  if (!file) return hash_of(program_path);  // A program may be executable and yet unreadable.
  const std::streamoff size = file.tellg();
  const std::streamoff count = std::clamp<std::streamoff>(size, 0, kEndBytes);
  std::string ends(2 * count, '\0');
  file.seekg(0).read(ends.data(), count);
  file.seekg(size - count).read(ends.data() + count, count);
  return hash_of(ends + std::to_string(size));
}

}  // namespace attngen::cache
