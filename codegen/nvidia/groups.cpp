// These are inline PTX. LLVM has no wgmma with A in registers, and does not tie a wait to the sums
// that it completes. The rest need an elected lane, which an intrinsic could only get by a branch.
#include "codegen/nvidia/groups.h"

#include "codegen/nvidia/assembly.h"
#include "codegen/nvidia/tensor_memory.h"

namespace attngen::codegen::nvidia {
namespace {

using namespace mlir;

constexpr int kMapBytes = 128;
constexpr int kTurnThreads = 2 * kGroupWarps * 32;

class Groups : public GroupInstructions {
 public:
  Groups(Builder& b, Instructions& warp) : b_(b), warp_(warp) {}

  // Without grid_constant the map would be copied to local memory, where TMA cannot read it.
  void mark_map(Operation* function, unsigned parameter) override {
    auto kernel = cast<LLVM::LLVMFuncOp>(function);
    kernel.setArgAttr(parameter, "llvm.byval",
                      TypeAttr::get(LLVM::LLVMArrayType::get(b_.getI8Type(), kMapBytes)));
    kernel.setArgAttr(parameter, "llvm.align", b_.getI64IntegerAttr(64));
    kernel.setArgAttr(parameter, "nvvm.grid_constant", b_.getUnitAttr());
  }

  void init_signal(Value signal, int warps) override {
    Assembly code(b_);
    code.run(fmt::format("{}@one mbarrier.init.shared::cta.b64 [{}], {};", kElect,
                         code.input(signal), warps));
  }

  void publish_signals() override { fence_shared_memory(); }

  void arrive(Value signal, tile::After after, tile::Memory memory) override {
    if (after == tile::After::Issued) return tmem::commit(b_, signal);
    if (memory == tile::Memory::Tensor) tmem::release(b_, after);
    if (after == tile::After::Copies) {
      // This holds the phase open until the lane's copies land, and is no arrival of its own.
      Assembly code(b_);
      code.run(fmt::format("cp.async.mbarrier.arrive.shared::cta.b64 [{}];", code.input(signal)));
    }
    if (after == tile::After::Stores && memory == tile::Memory::Shared) fence_shared_memory();
    if (after != tile::After::Products) warp_.barrier(tile::Scope::Warp);
    Assembly code(b_);
    code.run(
        fmt::format("{}@one mbarrier.arrive.shared::cta.b64 _, [{}];", kElect, code.input(signal)));
  }

  void await(Value signal, Value parity, tile::Memory memory) override {
    Assembly code(b_);
    const std::string address = code.input(signal);
    code.run(fmt::format(
        ".reg .pred done;\nagain:\nmbarrier.try_wait.parity.shared::cta.b64 done, [{}], {};\n"
        "@!done bra again;",
        address, code.input(parity)));
    if (memory == tile::Memory::Tensor) tmem::acquire(b_);
  }

  void copy_boxes(Value map, std::array<Value, 3> place, const Words& slabs, int slab_columns,
                  int bytes, Value signal) override {
    Assembly code(b_);
    const std::string barrier = code.input(signal);
    const std::string tensor = code.input(map);
    std::string rest;
    for (Value coordinate : place) rest += ", " + code.input(coordinate);
    std::string text = fmt::format(
        "{}@one mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [{}], {};", kElect, barrier, bytes);
    for (auto [index, slab] : llvm::enumerate(slabs)) {
      text += fmt::format(
          "\n@one cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes "
          "[{}], [{}, {{{}{}}}], [{}];",
          code.input(slab), tensor, index * slab_columns, rest, barrier);
    }
    code.run(text);
  }

  void turn(Value group, bool gives) override {
    Assembly code(b_);
    const Value barrier = (Expr(b_, group) + 1).value();  // The block's is 0.
    code.run(fmt::format("bar.{} {}, {};", gives ? "arrive" : "sync", code.input(barrier),
                         kTurnThreads));
  }

  void set_registers(int count, bool takes) override {
    Assembly(b_).run(
        fmt::format("setmaxnreg.{}.sync.aligned.u32 {};", takes ? "inc" : "dec", count));
  }

  Words start_product(const GroupProduct& product) override {
    const int sums = product.columns / 2;
    const bool fp8 = is_fp8(product.lhs_type);
    const bool from_registers = !product.lhs_words.empty();
    Assembly code(b_, sums, product.sums);
    const Descriptor rhs(b_, code, product.rhs, "rhs");
    std::optional<Descriptor> lhs;
    if (!from_registers) lhs.emplace(b_, code, product.lhs, "lhs");
    std::string outputs = "$0";
    for (int i = 1; i < sums; ++i) outputs += fmt::format(", ${}", i);
    const std::string transposes = fp8 ? ""
                                       : fmt::format("{}, {}", from_registers ? "" : ", 0",
                                                     product.rhs.depth_runs_along_rows ? 0 : 1);

    std::string text = ".reg .b32 low, high; .reg .b64 lhs, rhs;\nwgmma.fence.sync.aligned;\n";
    for (std::size_t step = 0; step < product.rhs.step_offsets_bytes.size(); ++step) {
      std::vector<std::string> words;
      for (Value word :
           from_registers ? ArrayRef(product.lhs_words).slice(4 * step, 4) : ArrayRef<Value>()) {
        words.push_back(code.input(word));
      }
      text += rhs.set_to(step) + (lhs ? lhs->set_to(step) : "");
      text += fmt::format(
          "wgmma.mma_async.sync.aligned.m64n{}k{}.f32.{}.{} {{{}}}, {}, rhs, {}, 1, 1{};\n",
          product.columns, fp8 ? 32 : 16, to_string(product.lhs_type), to_string(product.rhs_type),
          outputs, from_registers ? fmt::format("{{{}}}", fmt::join(words, ", ")) : "lhs",
          step == 0 && product.sums.empty() ? 0 : 1, transposes);
    }
    return code.run(text + "wgmma.commit_group.sync.aligned;");
  }

  Words finish_products(const Words& values, int pending) override {
    return Assembly(b_, static_cast<int>(values.size()), values)
        .run(fmt::format("wgmma.wait_group.sync.aligned {};", pending));
  }

  void allocate_tmem(Value address_slot) override { tmem::allocate(b_, address_slot); }
  void free_tmem(Value address) override { tmem::free(b_, address); }
  Words load_tmem(Value address, int rows, int words) override {
    return tmem::load(b_, address, rows, words);
  }
  void store_tmem(Value address, int rows, const Words& words) override {
    tmem::store(b_, address, rows, words);
  }
  void issue_product(const IssuedProduct& product) override { tmem::issue(b_, product); }

 private:
  // Without its state space, this fence would also wait for memory across the whole GPU.
  void fence_shared_memory() { Assembly(b_).run("fence.proxy.async.shared::cta;"); }

  Builder& b_;
  Instructions& warp_;
};

}  // namespace

std::unique_ptr<GroupInstructions> make_group_instructions(Builder& builder, Instructions& warp) {
  return std::make_unique<Groups>(builder, warp);
}

}  // namespace attngen::codegen::nvidia
