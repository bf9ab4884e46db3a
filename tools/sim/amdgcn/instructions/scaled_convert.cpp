// gfx1250's conversions of eight 4- or 8-bit floats to 16-bit ones, times a power of two.
//
// Both halves of the wave take their scales from one half, which bit 0 of `scale_sel` picks. For
// 8-bit floats its next two bits pick the byte. For 4-bit ones bit 1 picks two bytes, one for each
// half of the wave.
#include <cmath>

#include "tools/sim/amdgcn/fp8.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/vector_run.h"
#include "tools/sim/amdgcn/wave.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr int kResults = 4;

template <class Half, auto kWiden, int kBits>
void convert(const Instruction& instruction, Wave& wave) {
  const Source& scale = instruction.sources[1];
  if (scale.kind == Source::Kind::kVector && !wave.runs_as_a_whole()) return;
  RowPair spare;
  const Row& scales = *fetch(scale, wave, spare);
  const Row* codes = &wave.row(instruction.sources[0].index);
  const int select = instruction.immediates[0];
  std::array<Row, kResults> results;
  for (const int lane : Bits(wave.exec())) {
    const int byte = kBits == 8 ? select / 2 : (select & 2) + lane / 16;
    const int exponent = scales[select % 2 * 16 + lane % 16] >> 8 * byte & 0xFF;
    const float power = exponent == 0xFF ? NAN : std::ldexp(1.0F, exponent - 127);
    const auto value = [&](int index) {
      return Half::narrow(kWiden(codes[index * kBits / 32][lane] >> index * kBits % 32) * power);
    };
    for (int word = 0; word < kResults; ++word)
      results[word][lane] = value(2 * word) | value(2 * word + 1) << 16;
  }
  for (int word = 0; word < kResults; ++word)
    wave.write(instruction.destination.index + word, results[word], wave.exec());
}

template <auto kWiden, int kBits>
void decode_eight(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run =
      decoder.mentions("bf16") ? convert<BFloat16, kWiden, kBits> : convert<Float16, kWiden, kBits>;
  out.destination.index = decoder.take_vectors(kResults);
  decoder.add_source({.index = decoder.take_vectors(kBits / 4), .kind = Source::Kind::kVector});
  decoder.take_source(Type::kB32);
  out.immediates[0] = decoder.take_number("scale_sel");
  decoder.require(out.immediates[0] < kBits);  // The next bit asks for blocks of 16.
}

constexpr Opcode kOpcodes[] = {
    {"v_cvt_scale_pk8_f16_fp8", decode_eight<E4m3<false>::widen, 8>},
    {"v_cvt_scale_pk8_bf16_fp8", decode_eight<E4m3<false>::widen, 8>},
    {"v_cvt_scale_pk8_f16_bf8", decode_eight<E5m2<false>::widen, 8>},
    {"v_cvt_scale_pk8_bf16_bf8", decode_eight<E5m2<false>::widen, 8>},
    {"v_cvt_scale_pk8_f16_fp4", decode_eight<widen_e2m1, 4>},
    {"v_cvt_scale_pk8_bf16_fp4", decode_eight<widen_e2m1, 4>},
};

}  // namespace

std::span<const Opcode> scaled_convert_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
