#include "codegen/nvidia/tensor_memory.h"

#include <bit>

#include "codegen/nvidia/assembly.h"
#include "codegen/nvidia/chips.h"

namespace attngen::codegen::nvidia::tmem {
namespace {

using mlir::Value;

/// An instruction's registers must be neighbours, so more would cost moves.
constexpr unsigned kMostWords = 32;
constexpr int kStepColumns = 8;
constexpr unsigned kDescriptorVersion = 1U << 14;

/// Loads or stores the words, which `name` names by their number.
std::string moves(bool loads, const std::string& address, int rows, bool are_sums, int words,
                  llvm::function_ref<std::string(int)> name) {
  const char* shape = rows == 32 ? "32x32b" : are_sums ? "16x256b" : "16x128b";
  const int repeat_words = rows == 32 ? 1 : are_sums ? 4 : 2;
  std::string text;
  for (int first = 0; first < words;) {
    const int count =
        static_cast<int>(std::bit_floor(std::min<unsigned>(words - first, kMostWords)));
    const std::string place = fmt::format("[{} + {}]", address, first * 32 / rows);
    const std::string list = fmt::format(
        "{{{}}}", llvm::join(llvm::map_to_vector(llvm::seq(first, first + count), name), ", "));
    text += fmt::format("tcgen05.{}.sync.aligned.{}.x{}.b32 {}, {};\n", loads ? "ld" : "st", shape,
                        count / repeat_words, loads ? list : place, loads ? place : list);
    first += count;
  }
  return text;
}

unsigned instruction_descriptor(const IssuedProduct& product) {
  constexpr unsigned kFloatSums = 1U << 4;
  const auto code = [](DType type) { return type == DType::BF16 || type == DType::E5M2 ? 1U : 0U; };
  return kFloatSums | code(product.lhs_type) << 7 | code(product.rhs_type) << 10 |
         (product.rhs.depth_runs_along_rows ? 0U : 1U) << 16 | product.columns / 8 << 17 |
         product.rows / 16 << 24;
}

}  // namespace

void allocate(Builder& b, Value address_slot) {
  Assembly code(b);
  code.run(
      fmt::format("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [{}], {};\n"
                  "tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;",
                  code.input(address_slot), kTmemColumns));
}

void free(Builder& b, Value address) {
  Assembly code(b);
  code.run(fmt::format("tcgen05.dealloc.cta_group::1.sync.aligned.b32 {}, {};", code.input(address),
                       kTmemColumns));
}

Words load(Builder& b, Value address, int rows, int words) {
  Assembly code(b, words);
  return code.run(moves(/*loads=*/true, code.input(address), rows, /*are_sums=*/true, words,
                        [](int index) { return fmt::format("${}", index); }) +
                  "tcgen05.wait::ld.sync.aligned;");
}

void store(Builder& b, Value address, int rows, const Words& words) {
  Assembly code(b);
  code.run(moves(/*loads=*/false, code.input(address), rows, words.front().getType().isF32(),
                 static_cast<int>(words.size()),
                 [&](int index) { return code.input(words[index]); }));
}

void issue(Builder& b, const IssuedProduct& product) {
  Assembly code(b);
  const Descriptor rhs(b, code, product.rhs, "rhs", kDescriptorVersion);
  std::optional<Descriptor> lhs;
  if (product.lhs_words.empty()) lhs.emplace(b, code, product.lhs, "lhs", kDescriptorVersion);
  const std::string held = lhs ? "" : code.input(product.lhs_words.front());
  const std::string sums = code.input(product.address);
  std::string text = fmt::format(
      "{}.reg .b32 low, high; .reg .b64 lhs, rhs; .reg .pred keeps; setp.ne.u32 keeps, {}, 0;\n",
      kElect, code.input(select(Expr(b, product.keeps), 1, 0).value()));
  for (std::size_t step = 0; step < product.rhs.step_offsets_bytes.size(); ++step) {
    text += rhs.set_to(step) + (lhs ? lhs->set_to(step) : "");
    text += fmt::format("@one tcgen05.mma.cta_group::1.kind::{} [{}], {}, rhs, {:#x}, {};\n",
                        is_fp8(product.lhs_type) ? "f8f6f4" : "f16", sums,
                        lhs ? "lhs" : fmt::format("[{} + {}]", held, step * kStepColumns),
                        instruction_descriptor(product), step == 0 ? "keeps" : "1");
  }
  code.run(text);
}

// The election gives the same lane each time, which is the one that issued the products.
void commit(Builder& b, Value signal) {
  Assembly code(b);
  code.run(fmt::format(
      "{}@one tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [{}];", kElect,
      code.input(signal)));
}

void release(Builder& b, tile::After after) {
  Assembly(b).run(
      std::string(after == tile::After::Stores ? "tcgen05.wait::st.sync.aligned;\n" : "") +
      "tcgen05.fence::before_thread_sync;");
}

void acquire(Builder& b) { Assembly(b).run("tcgen05.fence::after_thread_sync;"); }

}  // namespace attngen::codegen::nvidia::tmem
