#include "tests/sim/amdgcn/assembly_test.h"

#include <algorithm>
#include <numeric>

namespace attngen::sim_test {

std::string amd_kernel_around(const std::string& body, const std::string& directives) {
  std::string lines = body;
  std::ranges::replace(lines, ';', '\n');
  return kernel_of(R"(
  s_load_dwordx2 s[2:3], s[0:1], 0
  v_mov_b32 v1, 0
  v_lshlrev_b32 v2, 2, v0
  s_waitcnt lgkmcnt(0)
  s_mov_b64 s[4:5], s[2:3]
  s_movk_i32 s6, 256
  s_mov_b32 s7, 0x20000
  s_mov_b64 s[32:33], exec
)" + lines +
                       R"(
  s_mov_b64 exec, s[32:33]
  s_waitcnt vmcnt(0) lgkmcnt(0)
  v_lshlrev_b32 v2, 2, v0
  global_store_dword v2, v1, s[2:3]
  s_endpgm
)",
                   ".amdhsa_next_free_vgpr 96\n.amdhsa_accum_offset 64\n" +
                       (directives.empty() ? ".amdhsa_float_denorm_mode_32 3" : directives));
}

std::string kernel_of(const std::string& lines, const std::string& directives) {
  return ".globl test\n.p2align 8\ntest:\n" + lines + R"(
.rodata
.p2align 6
.amdhsa_kernel test
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_group_segment_fixed_size 4096
  .amdhsa_private_segment_fixed_size 16
  .amdhsa_next_free_sgpr 34
)" + directives +
         R"(
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - {.name: test, .symbol: test.kd, .args: [{.offset: 0, .size: 8, .value_kind: global_buffer}],
     .kernarg_segment_size: 8, .kernarg_segment_align: 8, .group_segment_fixed_size: 4096,
     .private_segment_fixed_size: 16, .wavefront_size: 64, .sgpr_count: 40, .vgpr_count: 96,
     .max_flat_workgroup_size: 1024}
.end_amdgpu_metadata
)";
}

std::vector<std::uint32_t> AssemblyTest::run(const std::string& body, unsigned threads) {
  constexpr std::size_t kWords = 1024;
  AmdDevice device(chip_);
  const sim::amdgcn::Module loaded = device.load(assemble(kernel_around(body), chip_));
  const std::uint64_t buffer = device.allocate(4 * kWords);
  auto* words = reinterpret_cast<std::uint32_t*>(device.host(buffer, 4 * kWords));
  std::iota(words, words + kWords, 0);
  counters_ = device.launch(loaded.kernels().at(0), {{1, 1, 1}, {threads, 1, 1}, 0, 1}, {buffer});
  return {words, words + threads};
}

std::string AssemblyTest::failure_of(const std::string& body, unsigned threads) {
  try {
    run(body, threads);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace attngen::sim_test
