// Two vector instructions that are issued as one. Both read their sources before either writes.
#include <algorithm>

#include "tools/sim/amdgcn/opcodes.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

void run_dual(const Instruction& instruction, Wave& wave) {
  const auto& [first, second] = *instruction.pair;
  const int count = registers_of(first.operation->result);
  Row* written = &wave.row(first.destination.index);
  std::array<Row, 2> other;
  std::copy_n(written, count, other.begin());
  first.run(first, wave);
  std::swap_ranges(written, written + count, other.begin());
  second.run(second, wave);
  std::copy_n(other.begin(), count, written);
}

void decode_dual(Decoder& decoder) {
  constexpr std::string_view kJoint = " :: ";
  Instruction& out = decoder.out;
  const std::string_view text = out.text;
  const std::size_t joint = text.find(kJoint);
  out.pair = std::make_shared<const std::array<Instruction, 2>>(
      std::array{decoder.decode_part(text.substr(0, joint)),
                 decoder.decode_part(text.substr(joint + kJoint.size()))});
  for (const Instruction& part : *out.pair) out.uses.add(part.uses);
  out.run = run_dual;
  decoder.take_everything();
}

constexpr Opcode kOpcodes[] = {{"v_dual", decode_dual}};

}  // namespace

std::span<const Opcode> dual_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
