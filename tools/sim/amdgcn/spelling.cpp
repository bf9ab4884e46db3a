#include "tools/sim/amdgcn/spelling.h"

#include <algorithm>
#include <utility>

namespace attngen::sim::amdgcn {
namespace {

// The first part that a mnemonic has is replaced.
constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {
    {"ds_load_2addr_stride64_", "ds_read2st64_"},
    {"ds_load_2addr_", "ds_read2_"},
    {"ds_load_", "ds_read_"},
    {"ds_store_2addr_stride64_", "ds_write2st64_"},
    {"ds_store_2addr_", "ds_write2_"},
    {"ds_store_", "ds_write_"},
    {"atomic_swap_b32", "atomic_swap"},
    {"atomic_cmpswap_b32", "atomic_cmpswap"},
    {"_and_not0_", "_andn1_"},
    {"_and_not1_", "_andn2_"},
    {"_or_not1_", "_orn2_"},
    {"s_add_co_ci_", "s_addc_"},
    {"s_sub_co_ci_", "s_subb_"},
    {"s_add_co_", "s_add_"},
    {"s_addk_co_", "s_addk_"},
    {"s_sub_co_", "s_sub_"},
    {"v_add_co_ci_", "v_addc_co_"},
    {"v_sub_co_ci_", "v_subb_co_"},
    {"v_subrev_co_ci_", "v_subbrev_co_"},
    {"v_mad_co_", "v_mad_"},
    {"add_nc_", "add_"},
    {"sub_nc_", "sub_"},
    {"subrev_nc_", "subrev_"},
    {"_num_", "_"},
    {"s_ctz_", "s_ff1_"},
    {"s_clz_i32_u", "s_flbit_i32_b"},
    {"s_cls_", "s_flbit_"},
    {"v_ctz_i32_", "v_ffbl_"},
    {"v_clz_i32_", "v_ffbh_"},
    {"v_cls_", "v_ffbh_"},
    {"s_add_pc_i64", "s_add_pc_b64"},
    {"_pc_i64", "pc_b64"},
    {"v_cvt_pk_rtz_", "v_cvt_pkrtz_"},
    {"v_cvt_floor_", "v_cvt_flr_"},
    {"v_cvt_nearest_", "v_cvt_rpi_"},
    {"v_dot2acc_", "v_dot2c_"},
};

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return name.find(part) != name.npos; });
}

int destinations_of(const Statement& statement) {
  const std::string_view name = statement.mnemonic;
  if (name.starts_with("v_")) {
    return name.starts_with("v_cmpx_")                                          ? 0
           : has_any(name, {"_co_", "v_div_scale", "v_mad_u64_", "v_mad_i64_"}) ? 2
                                                                                : 1;
  }
  const bool returns =
      std::ranges::count(statement.modifiers, "TH_ATOMIC_RETURN", &Modifier::value) > 0;
  return returns || has_any(name, {"buffer_", "load", "read", "permute", "swizzle", "_rtn_"}) ? 1
                                                                                              : 0;
}

}  // namespace

void respell(Statement& statement) {
  std::string& name = statement.mnemonic;
  if (name == "v_dual_cndmask_b32" && statement.operands.size() == 3) {
    statement.operands.push_back({.registers = {kVcc, 1}});
  }
  if (name == "v_dual_bitop2_b32") {
    name = "v_bitop3_b32";
    statement.operands.push_back({.kind = Operand::Kind::kInteger});
  }
  if (name.starts_with("v_dual_")) name.erase(2, 5);
  // Such as global_load_d16_hi_u8. LDS's instructions kept the half last.
  for (const std::string half : {"_d16_hi", "_d16"}) {
    const std::size_t at = name.find(half + '_');
    if (at != name.npos && !name.ends_with("_hi")) name.erase(at, half.size()).append(half);
  }
  for (const auto& [later, earlier] : kRenamed) {
    const std::size_t at = name.find(later);
    if (at == name.npos) continue;
    name.replace(at, later.size(), earlier);
    return;
  }
}

void apply_banks(Statement& statement, std::uint8_t banks) {
  const int destinations = destinations_of(statement);
  for (int index = 0; index < std::ssize(statement.operands); ++index) {
    Operand& operand = statement.operands[index];
    if (operand.kind != Operand::Kind::kRegisters || operand.registers.first < kFirstVector)
      continue;
    const int slot = index < destinations ? 3 : index - destinations;
    operand.registers.first += kBankRegisters * (banks >> 2 * slot & 3);
  }
}

}  // namespace attngen::sim::amdgcn
