// Hopper's instructions where Triton's kernels do not reach, on cases worked out from the manual.
#include <bit>
#include <functional>

#include "tests/sim/simulator_test.h"

namespace attngen::sim_test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Shape kWarp{.shared_bytes = 4096};
constexpr Shape kWarpgroup{.threads = 128, .shared_bytes = 4096};

// An mbarrier at [%shared + 2048]. %p0 picks thread 0.
std::string with_mbarrier(int count, const std::string& body) {
  return "setp.eq.u32 %p0, %thread, 0; @%p0 mbarrier.init.shared.b64 [%shared + 2048], " +
         std::to_string(count) + "; bar.sync 0;" + body;
}

const std::string kWait =
    "{ again: mbarrier.try_wait.parity.shared.b64 %p1, [%shared + 2048], 0; @!%p1 bra again; }";
const std::string kArrive = "mbarrier.arrive.shared.b64 _, [%shared + 2048];";
const std::string kLoadOwnWord = "mad.lo.u32 %r1, %thread, 4, %shared; ld.shared.u32 %r0, [%r1];";

// The arguments of cuTensorMapEncodeTiled.
struct Tiling {
  CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  cuuint32_t rank = 3;
  CUdeviceptr base = 0;
  std::array<cuuint64_t, 3> sizes{6, 5, 2};
  std::array<cuuint64_t, 2> strides_bytes{32, 160};
  std::array<cuuint32_t, 3> box{4, 4, 2};
  std::array<cuuint32_t, 3> steps{1, 1, 1};
  CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
  CUtensorMapFloatOOBfill fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;

  CUresult encode(CUtensorMap* map) const {
    return cuTensorMapEncodeTiled(map, type, rank, std::bit_cast<void*>(base), sizes.data(),
                                  strides_bytes.data(), box.data(), steps.data(),
                                  CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
                                  CU_TENSOR_MAP_L2_PROMOTION_NONE, fill);
  }
};

class Hopper : public SimulatorTest {
 protected:
  void expect_fault(const std::string& body, const Shape& shape, const std::string& message) {
    EXPECT_NE(try_body(body, shape), CUDA_SUCCESS) << message;
    EXPECT_THAT(attngenSimLastError(), HasSubstr(message));
  }

  static std::vector<std::uint32_t> counting(std::size_t count) {
    return make<std::uint32_t>(count, [](std::size_t index) { return index + 1; });
  }

  // Loads a box through a map in global memory, and gives the first 32 words of it.
  std::vector<std::uint32_t> load_box(Tiling tiling, const std::string& corner, int bytes) {
    CUtensorMap map;
    check(tiling.encode(&map));
    check(cuTensorMapReplaceAddress(&map, std::bit_cast<void*>(upload(counting(80)))));
    return run_body(
        with_mbarrier(1, "mov.u64 %d0, " + std::to_string(upload(std::vector{map})) + R"(;
          @%p0 cp.async.bulk.tensor.3d.shared::cta.global.tile.mbarrier::complete_tx::bytes
              [%shared], [%d0, {)" +
                             corner + R"(}], [%shared + 2048];
          @%p0 mbarrier.arrive.expect_tx.shared.b64 _, [%shared + 2048], )" +
                             std::to_string(bytes) + ";" + kWait + kLoadOwnWord),
        kWarp);
  }
};

TEST_F(Hopper, TheDriverRefusesWhatCudaHeaderForbidsOfATensorMap) {
  const std::vector<std::pair<std::function<void(Tiling&)>, std::string>> mistakes{
      {[](Tiling& t) { t.rank = 0; }, "tensorRank"},
      {[](Tiling& t) { t.base = 8; }, "globalAddress"},
      {[](Tiling& t) { t.sizes[1] = 0; }, "globalDim[1]"},
      {[](Tiling& t) { t.sizes[2] = (1ULL << 32) + 1; }, "globalDim[2]"},
      {[](Tiling& t) { t.strides_bytes[0] = 24; }, "globalStrides[0]"},
      {[](Tiling& t) { t.strides_bytes[1] = 1ULL << 40; }, "globalStrides[1]"},
      {[](Tiling& t) { t.box[1] = 257; }, "boxDim[1]"},
      {[](Tiling& t) { t.box[0] = 6; }, "multiple of 16"},
      {[](Tiling& t) { t.box[0] = 12, t.swizzle = CU_TENSOR_MAP_SWIZZLE_32B; }, "from 16 to 32"},
      {[](Tiling& t) { t.steps[1] = 9; }, "elementStrides[1]"},
      {[](Tiling& t) {
         t.type = CU_TENSOR_MAP_DATA_TYPE_INT32;
         t.fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA;
       },
       "oobFill"}};
  std::array<CUtensorMap, 2> maps;
  for (const auto& [change, word] : mistakes) {
    Tiling tiling;
    change(tiling);
    EXPECT_EQ(tiling.encode(maps.data()), CUDA_ERROR_INVALID_VALUE) << word;
    EXPECT_THAT(attngenSimLastError(), HasSubstr(word));
  }
  EXPECT_EQ(Tiling().encode(reinterpret_cast<CUtensorMap*>(maps[0].opaque + 4)),
            CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(Tiling().encode(maps.data()), CUDA_SUCCESS);
  use_chip("sm_89");
  EXPECT_EQ(Tiling().encode(maps.data()), CUDA_ERROR_NOT_SUPPORTED);
}

TEST_F(Hopper, ABoxIsFilledWhereItLeavesTheTensor) {
  EXPECT_THAT(load_box({}, "4, -1, 1", 128),
              ElementsAre(0, 0, 0, 0, 45, 46, 0, 0, 53, 54, 0, 0, 61, 62, 0, 0,  //
                          0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
  const auto stepped = load_box({.box = {4, 7, 2},
                                 .steps = {1, 2, 1},
                                 .fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA},
                                "0, 0, 0", 128);
  EXPECT_THAT((std::array{stepped[0], stepped[4], stepped[8], stepped[16]}),
              ElementsAre(1, 17, 33, 41));
  EXPECT_THAT(std::bit_cast<float>(stepped[12]), testing::IsNan());
}

TEST_F(Hopper, ABoxMustBeAlignedAndItsTensorAllocated) {
  const auto refused = [](const char* message) {
    return testing::ThrowsMessage<std::runtime_error>(HasSubstr(message));
  };
  EXPECT_THAT([&] { load_box({}, "1, 0, 0", 128); }, refused("the box's first column"));
  EXPECT_THAT([&] { load_box({.sizes = {6, 5, 3}}, "0, 0, 1", 128); }, refused("out of bounds"));
  expect_fault("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%buffer, {0}], [%shared];",
               kWarp, "there is no tensor map");
}

TEST_F(Hopper, BulkCopiesMoveBytesBothWays) {
  const CUdeviceptr words = upload(counting(64));
  const std::string load = "mov.u64 %d0, " + std::to_string(words) + R"(;
    @%p0 mbarrier.arrive.expect_tx.shared.b64 _, [%shared + 2048], 128;
    @%p0 cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes
        [%shared], [%d0], 128, [%shared + 2048];)";
  EXPECT_EQ(run_body(with_mbarrier(1, load + kWait + kLoadOwnWord + R"(
    @%p0 cp.async.bulk.global.shared::cta.bulk_group [%d0 + 128], [%shared + 16], 16;
    cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;)"),
                     kWarp),
            counting(32));
  EXPECT_THAT(download<int>(words + 128, 5), ElementsAre(5, 6, 7, 8, 37));
  expect_fault(with_mbarrier(1, load), kWarp, "copy under way as the block ends");
}

TEST_F(Hopper, AnMbarrierCanTrackOrdinaryAsynchronousCopies) {
  const std::string copy = "mov.u64 %d0, " + std::to_string(upload(counting(128))) + R"(;
    xor.b32 %r2, %thread, 127; mad.wide.u32 %d0, %r2, 4, %d0; mad.lo.u32 %r2, %r2, 4, %shared;
    cp.async.ca.shared.global [%r2], [%d0], 4;)";
  const std::string adds = copy + "cp.async.mbarrier.arrive.shared.b64 [%shared + 2048];" + kArrive;
  const std::string counted = copy + "cp.async.mbarrier.arrive.noinc.shared.b64 [%shared + 2048];";
  const std::string wait_and_load = kWait + kLoadOwnWord;
  const std::string too_soon = with_mbarrier(128, counted + "bar.sync 0;" + kLoadOwnWord + kWait);
  for (const char* async : {"late", "early"}) {
    set_variable("ATTNGEN_SIM_ASYNC", async);
    for (const std::string& body : {adds, counted}) {
      EXPECT_EQ(run_body(with_mbarrier(128, body + wait_and_load), kWarpgroup), counting(128));
    }
    expect_fault(too_soon, kWarpgroup, "shared read");
  }
}

TEST_F(Hopper, AnMbarrierTellsItsPhasesApart) {
  EXPECT_THAT(run_body(with_mbarrier(64, R"(
    mbarrier.test_wait.parity.shared.b64 %p1, [%shared + 2048], 1;
    mbarrier.arrive.shared.b64 %d0, [%shared + 2048];
    mbarrier.test_wait.shared.b64 %p2, [%shared + 2048], %d0;
    mbarrier.arrive.shared.b64 _, [%shared + 2048];
    mbarrier.test_wait.shared.b64 %p3, [%shared + 2048], %d0;
    mbarrier.test_wait.parity.shared.b64 %p4, [%shared + 2048], 1;
    @%p1 add.u32 %r0, %r0, 1000; @%p2 add.u32 %r0, %r0, 100;
    @%p3 add.u32 %r0, %r0, 10; @%p4 add.u32 %r0, %r0, 1;)"),
                       kWarp),
              Each(1010));
}

TEST_F(Hopper, MisusedMbarriersAreNamed) {
  expect_fault(kArrive, kWarp, "is not initialised");
  expect_fault(with_mbarrier(1, with_mbarrier(1, "")), kWarp, "initialised again");
  expect_fault(with_mbarrier(16, kArrive), kWarp, "before any wait saw its last phase end");
  expect_fault(with_mbarrier(33, kArrive + kWait), kWarp, "lacks 1 arrivals");
  expect_fault(with_mbarrier(1, "@%p0 st.shared.u32 [%shared + 2048], 0; @%p0 " + kArrive), kWarp,
               "overwritten");
  expect_fault(
      "setp.eq.u32 %p0, %thread, 0; @%p0 mbarrier.init.shared.b64 [%shared + 2048], 32;" + kArrive,
      kWarp, "race");
}

// Fills 2 KiB with f16 values, each its own index.
const std::string kFillHalves = R"(
  mov.u32 %r1, %thread;
  more: cvt.rn.f16.u32 %h0, %r1; mad.lo.u32 %r2, %r1, 2, %shared; st.shared.b16 [%r2], %h0;
  add.u32 %r1, %r1, 128; setp.lt.u32 %p1, %r1, 1024; @%p1 bra more;
  fence.proxy.async; bar.sync 0;)";

// B starts at 1024, with a leading offset of 512 bytes and a stride of 256. Row m of A is -1 at
// k = m % 16, and the product is negated, so D(m, n) is the index of B(m % 16, n).
std::string select_from_b(bool transposed, const std::string& before_the_wait = "") {
  return kFillHalves + R"(
    bfe.u32 %r1, %thread, 2, 3; and.b32 %r2, %thread, 3; shr.u32 %r3, %r1, 1;
    and.b32 %r1, %r1, 1; shl.b32 %r1, %r1, 4; shl.b32 %r1, 0xBC00, %r1;
    setp.eq.u32 %p1, %r2, %r3; selp.b32 %r1, %r1, 0, %p1; mov.b32 %r2, 0;
    .reg .b32 %sum<8>; wgmma.fence.sync.aligned;
    wgmma.mma_async.sync.aligned.m64n16k16.f32.f16.f16
        {%sum0, %sum1, %sum2, %sum3, %sum4, %sum5, %sum6, %sum7}, {%r1, %r2, %r2, %r1},
        0x1000200040, 0, -1, 1, )" +
         (transposed ? "1;" : "0;") + before_the_wait + R"(
    wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;
    cvt.rni.u32.f32 %r0, %sum7;)";
}

TEST_F(Hopper, UnswizzledOperandsAreBuiltOfEightByEightBlocks) {
  for (const bool transposed : {false, true}) {
    EXPECT_EQ(run_body(select_from_b(transposed), kWarpgroup),
              make<std::uint32_t>(128, [&](std::size_t thread) {
                const std::size_t k = thread % 32 / 4;  // Both in the second block of eight.
                const std::size_t n = thread % 4 * 2 + 1;
                return (512 + 256) / 2 + (transposed ? 8 * k + n : 8 * n + k);
              }));
  }
}

TEST_F(Hopper, MisusedWgmmasAreNamed) {
  expect_fault(select_from_b(false, "add.u32 %r1, %r1, 1;"), kWarpgroup, "while the wgmma at line");
  expect_fault(select_from_b(false, "mov.b32 %r5, %sum0; add.f32 %r5, %r5, %r5;"), kWarpgroup,
               "while the wgmma at line");
  std::string unfenced = select_from_b(false);
  unfenced.insert(unfenced.find("wgmma.mma_async"), "add.u32 %r2, %r2, 0;");
  expect_fault(unfenced, kWarpgroup, "with no wgmma.fence since");
  std::string one_warp_short = select_from_b(false);
  one_warp_short.insert(one_warp_short.find("wgmma.fence"),
                        "setp.lt.u32 %p2, %thread, 32; @%p2 ret;");
  expect_fault(one_warp_short, kWarpgroup, "another of its warpgroup");
  expect_fault("wgmma.fence.sync.aligned;", kWarp, "no whole warpgroup");
}

TEST_F(Hopper, SetmaxnregSharesWhatTheBlockStartedWith) {
  const auto share = [&](const std::string& directives, int loader, int worker) {
    std::string ptx =
        kernel_around("setp.lt.u32 %p0, %thread, 256; @%p0 setmaxnreg.inc.sync.aligned.u32 " +
                      std::to_string(worker) + "; @!%p0 setmaxnreg.dec.sync.aligned.u32 " +
                      std::to_string(loader) + ";");
    ptx.insert(ptx.find('{'), directives);
    return launch(load(ptx), {.threads = 384}, {allocate(4096)});
  };
  const std::string bounds = ".maxntid 384 .minnctapersm 1";
  EXPECT_EQ(share(bounds, 24, 240), CUDA_SUCCESS);
  EXPECT_EQ(share(bounds, 32, 240), CUDA_ERROR_LAUNCH_TIMEOUT);
  EXPECT_THAT(attngenSimLastError(), HasSubstr("setmaxnreg needs 72 more registers"));
  EXPECT_EQ(share(bounds, 24, 160), CUDA_ERROR_ILLEGAL_INSTRUCTION);
  EXPECT_EQ(share("", 24, 240), CUDA_ERROR_ILLEGAL_INSTRUCTION);
}

TEST_F(Hopper, OnlyAdaAddsTheFp8ProductsOfMmaNarrowly) {
  const auto sum = [&](const std::string& target, float start) {
    use_chip(target);
    return std::bit_cast<float>(run_body("mov.b32 %r1, 0x38383838; mov.b32 %r2, " +
                                             std::to_string(std::bit_cast<std::uint32_t>(start)) +
                                             R"(;
        mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32
            {%r0, %r3, %r4, %r5}, {%r1, %r1, %r1, %r1}, {%r1, %r1}, {%r2, %r2, %r2, %r2};)",
                                         {}, target)[0]);
  };
  EXPECT_EQ(sum("sm_89", 0x1p13), 0x1p13 + 32);
  EXPECT_EQ(sum("sm_89", 0x1p14), 0x1p14);
  EXPECT_EQ(sum("sm_89", 0x1p14 - 15), 0x1p14);  // The first step reaches 2^14 + 1, and is cut.
  EXPECT_EQ(sum("sm_120", 0x1p14), 0x1p14 + 32);
}

}  // namespace
}  // namespace attngen::sim_test
