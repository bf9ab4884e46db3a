#include "codegen/amd/errata.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "llvm/ADT/StringExtras.h"

#include "attngen/error.h"

namespace attngen::codegen::amd {
namespace {

using llvm::StringRef;

/// A kernel may fault unless this is its first access to vector memory.
constexpr StringRef kEntrySequence =
    "\ts_mov_b64 s[64:65], 0\n\tv_nop\n\tglobal_prefetch_b8 v0, s[64:65] scope:SCOPE_SE\n";

constexpr StringRef kSetBanks = "\ts_set_vgpr_msb ";

/// The banks of 256 registers that an instruction's operands lie in: two bits for each of three
/// sources, and then two for the destination.
struct Banks {
  unsigned chosen = 0;
  unsigned needed = 0;  ///< The bits of operands that are vector registers.
};

int results_of(StringRef name) {
  if (!name.starts_with("v_"))
    return name.starts_with("buffer_") || name.contains("load") || name.contains("permute") ||
                   name.contains("swizzle")
               ? 1
               : 0;
  return name.starts_with("v_cmpx")                            ? 0
         : name.contains("_co_") || name.contains("div_scale") ? 2
                                                               : 1;
}

/// LLVM writes v300 as `v44 /*v300*/`.
Banks banks_of(StringRef instruction) {
  Banks banks;
  for (const StringRef part : llvm::split(instruction.split(';').first.trim(), " :: ")) {
    const auto [name, operands] = part.split(' ');
    int source = -results_of(name);
    for (const StringRef operand : llvm::split(operands, ", ")) {
      const int shift = 2 * (source < 0 ? 3 : source);
      ++source;
      StringRef text = operand.contains("/*") ? operand.split("/*").second : operand.ltrim("-|");
      unsigned number = 0;
      if (!text.consume_front("v")) continue;
      text.consume_front("[");
      if (text.consumeInteger(10, number)) continue;
      banks.chosen |= number / 256 << shift;
      banks.needed |= 3U << shift;
    }
  }
  return banks;
}

class Amender {
 public:
  void add(StringRef line) {
    const bool is_instruction = line.size() > 1 && line[0] == '\t' && llvm::isAlpha(line[1]);
    if (is_instruction && std::exchange(is_at_entry_, false)) text_ += kEntrySequence;
    is_at_entry_ |= line.starts_with("\t.type") && line.ends_with("@function");

    if (line.starts_with(kSetBanks)) return set_banks(last_number(line) & 0xFF);
    if (line.starts_with("\ts_setreg") && line.contains("HW_REG_WAVE_MODE"))
      return write_mode(line);
    // LLVM 22 sometimes gives an s_set_vgpr_msb the banks of a later one. Blocks start with bank 0.
    const bool ends_block =
        line.starts_with(".LBB") ||
        (is_instruction && (line.contains("branch") || line.contains("s_add_pc")));
    const Banks wanted = ends_block ? Banks{0, 0xFF} : is_instruction ? banks_of(line) : Banks{};
    if ((banks_ & wanted.needed) != wanted.chosen)
      set_banks((banks_ & ~wanted.needed) | wanted.chosen);
    if (line.starts_with("\ts_endpgm")) banks_ = 0;
    clause_start_ = line.starts_with("\ts_clause") ? text_.size() : text_.npos;
    text_.append(line).push_back('\n');
  }

  const std::string& text() const { return text_; }

 private:
  static std::uint32_t last_number(StringRef line) {
    std::uint32_t number = 0;
    if (line.split(';').first.rtrim().rsplit(' ').second.getAsInteger(0, number)) {
      throw Error("LLVM sets the register banks from no constant: " + line.str());
    }
    return number;
  }

  /// A trap handler finds the earlier banks in the upper byte. No clause may begin with it.
  void set_banks(unsigned banks) {
    text_.insert(std::min(clause_start_, text_.size()),
                 fmt::format("{}{:#x}\n", kSetBanks.str(), banks_ << 8 | banks));
    banks_ = banks;
  }

  /// A write to MODE sets the banks too, whatever field it names, and LLVM leans on that. An
  /// s_set_vgpr_msb that follows directly is lost.
  void write_mode(StringRef line) {
    constexpr std::uint32_t kBankBits = 0xFF000;
    if (banks_ != 0) set_banks(0);
    text_ += fmt::format("{}, {}\n\ts_nop 0\n", line.split(';').first.rsplit(',').first.str(),
                         last_number(line) & ~kBankBits);
  }

  std::string text_;
  std::size_t clause_start_ = std::string::npos;  ///< Of an s_clause that has no member yet.
  unsigned banks_ = 0;
  bool is_at_entry_ = false;
};

}  // namespace

std::string with_errata_avoided(const std::string& assembly) {
  Amender amender;
  for (const StringRef line : llvm::split(assembly, '\n')) amender.add(line);
  return amender.text();
}

}  // namespace attngen::codegen::amd
