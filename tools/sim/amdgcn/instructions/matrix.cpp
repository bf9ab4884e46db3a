// MFMA and WMMA: D = A * B + C, for square tiles of 4, 16 and 32.
//
// With tiles of size N, lane l holds elements of row l % N of A and of column l % N of B. Both give
// element e of lane group l / N the same k, so a product needs no more than that pairing. Register
// r of group g of D is row 4 * (g + groups * (r / 4)) + r % 4. Tiles of 4 differ: each group is a
// product of its own.
//
// WMMA has tiles of 16, and so two groups. Register r of group g of D is row 8 * g + r. On RDNA3 it
// is row 2 * r + g, and both groups must hold all of k.
#include <algorithm>
#include <cmath>

#include "tools/sim/amdgcn/fp8.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/wave.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr int kMostElements = 32;
constexpr int kScaleBlock = 32;

struct alignas(64) Elements : std::array<LaneArray<float>, kMostElements> {};

struct Float32 {
  static float widen(U32 bits) { return std::bit_cast<float>(bits); }
};
struct Truncated32 {
  static float widen(U32 bits) { return std::bit_cast<float>(bits & ~0x1FFFU); }
};
struct Int8 {
  static float widen(U32 bits) { return static_cast<std::int8_t>(bits); }
};

template <class Format, int kBits>
void unpack(const Row* rows, int count, Elements& __restrict elements) {
  constexpr int kPerRegister = 32 / kBits;
  for (int element = 0; element < count; ++element) {
    const Row& row = rows[element / kPerRegister];
    const int shift = element % kPerRegister * kBits;
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      elements[element][lane] = Format::widen(row[lane] >> shift);
    }
  }
}

struct InputFormat {
  std::string_view name;
  int bits;
  void (*unpack)(const Row* rows, int count, Elements& elements);
};

constexpr std::array<InputFormat, 9> kFormats{{
    {"fp8", 8, unpack<E4m3<false>, 8>},
    {"bf8", 8, unpack<E5m2<false>, 8>},
    {"fp8 fnuz", 8, unpack<E4m3<true>, 8>},
    {"bf8 fnuz", 8, unpack<E5m2<true>, 8>},
    {"i8", 8, unpack<Int8, 8>},
    {"f16", 16, unpack<Float16, 16>},
    {"bf16", 16, unpack<BFloat16, 16>},
    {"f32", 32, unpack<Float32, 32>},
    {"xf32", 32, unpack<Truncated32, 32>},
}};

// Four rows and 16 columns of a product, which fit the host's registers.
template <int kSize>
void multiply_strip(const float* a, const float* b, int depth, Row* rows, int first_lane) {
  std::array<std::array<float, 16>, 4> sums{};
  for (int k = 0; k < depth; ++k, a += kSize, b += kSize) {
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) {
#pragma GCC unroll 16
      for (int column = 0; column < 16; ++column) {
        sums[row][column] = std::fma(a[row], b[column], sums[row][column]);
      }
    }
  }
  for (int row = 0; row < 4; ++row)
    std::memcpy(&rows[row][first_lane], &sums[row], sizeof(sums[row]));
}

template <int kSize>
void multiply(const Elements& a, const Elements& b, int count, Row* product) {
  constexpr int kGroups = kMaxLanes / kSize;
  if constexpr (kSize == 4) {
    for (int row = 0; row < 4; ++row) {
      for (int lane = 0; lane < kMaxLanes; ++lane) {
        float sum = 0;
        for (int k = 0; k < count; ++k) sum = std::fma(a[k][lane / 4 * 4 + row], b[k][lane], sum);
        set_lane(&product[row], lane, sum);
      }
    }
  } else {
    for (int quad = 0; quad < kSize / 4; ++quad) {
      for (int column = 0; column < kSize; column += 16) {
        multiply_strip<kSize>(&a[0][4 * quad], &b[0][column], count * kGroups,
                              &product[quad / kGroups * 4], quad % kGroups * kSize + column);
      }
    }
  }
}

// Group g supplies the scale of block g of k, which is not the block that it holds itself.
template <int kSize>
void apply_scales(const Row& scales, int shift, Elements& elements) {
  for (int half = 0; half < 2; ++half) {
    LaneArray<float> powers;
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      const int k = 16 * (kMaxLanes / kSize * half + lane / kSize);
      const int exponent = scales[k / kScaleBlock * kSize + lane % kSize] >> shift & 0xFF;
      powers[lane] = exponent == 0xFF ? NAN : std::ldexp(1.0F, exponent - 127);
    }
    for (int element = 16 * half; element < 16 * half + 16; ++element) {
      for (int lane = 0; lane < kMaxLanes; ++lane) elements[element][lane] *= powers[lane];
    }
  }
}

// The sources are A, B, C and maybe two scales. The immediates are the formats of A and B.
template <int kSize, bool kIntegers>
void run_matrix(const Instruction& instruction, Wave& wave) {
  if (!wave.runs_as_a_whole()) return;
  constexpr int kRegisters = kSize == 32 ? 16 : 4;
  const int count = instruction.matrix_flops / (2 * kSize * kMaxLanes);
  std::array<Elements, 2> inputs;
  for (int side = 0; side < 2; ++side) {
    kFormats[instruction.immediates[side]].unpack(&wave.row(instruction.sources[side].index), count,
                                                  inputs[side]);
    if (instruction.source_count == 3) continue;
    const Source& scale = instruction.sources[3 + side];
    apply_scales<kSize>(wave.row(scale.index), scale.field.shift, inputs[side]);
  }
  std::array<Row, kRegisters> result;
  multiply<kSize>(inputs[0], inputs[1], count, result.data());

  const Source& c = instruction.sources[2];
  Row constant;
  constant.fill(c.constant);
  for (int index = 0; index < kRegisters; ++index) {
    const Row& addend = c.kind == Source::Kind::kVector ? wave.row(c.index + index) : constant;
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      const auto sum = lane_value<float>(&result[index], lane);
      result[index][lane] = kIntegers ? static_cast<I32>(sum) + addend[lane]
                                      : std::bit_cast<U32>(sum + lane_value<float>(&addend, lane));
    }
  }
  std::ranges::copy(result, &wave.row(instruction.destination.index));
  wave.block.work.matrix_flops += instruction.matrix_flops;
}

// Lays a WMMA's operand out as an MFMA's, whose four groups each take a register of one group here.
void regroup(const Wave& wave, const Row* rows, int registers, Row* regrouped) {
  const int groups = wave.chip.is(Family::kRdna3) ? 1 : 2;
  for (int index = 0; index < registers; ++index) {
    const U32* lanes = rows[index].data();
    if (groups == 1 && !std::equal(lanes, lanes + 16, lanes + 16)) {
      throw Fault(FaultKind::kIllegalOperand, 0,
                  "lanes 16 to 31 must repeat the factors of lanes 0 to 15");
    }
    const int first = index * groups * 16;
    std::copy_n(lanes, groups * 16, &regrouped[first / kMaxLanes][first % kMaxLanes]);
  }
}

void run_wmma(const Instruction& instruction, Wave& wave) {
  if (!wave.runs_as_a_whole()) return;
  constexpr int kRegisters = 8;
  const bool repeats = wave.chip.is(Family::kRdna3);
  const int count = instruction.matrix_flops / (2 * 16 * kMaxLanes);
  std::array<Elements, 2> inputs;
  for (int side = 0; side < 2; ++side) {
    const InputFormat& format = kFormats[instruction.immediates[side]];
    std::array<Row, kMostElements / 4> rows;
    regroup(wave, &wave.row(instruction.sources[side].index),
            count * format.bits / (repeats ? 8 : 16), rows.data());
    format.unpack(rows.data(), count, inputs[side]);
  }
  std::array<Row, 4> product;
  multiply<16>(inputs[0], inputs[1], count, product.data());

  const Source& c = instruction.sources[2];
  Row constant;
  constant.fill(c.constant);
  std::array<Row, kRegisters> result;
  for (int index = 0; index < kRegisters; ++index) {
    const Row& addend = c.kind == Source::Kind::kVector ? wave.row(c.index + index) : constant;
    for (int group = 0; group < 2; ++group) {
      const int row = repeats ? 2 * index + group : 8 * group + index;
      for (int column = 0; column < 16; ++column) {
        const int lane = 16 * group + column;
        set_lane(&result[index], lane,
                 lane_value<float>(&product[row % 4], row / 4 * 16 + column) +
                     lane_value<float>(&addend, lane));
      }
    }
  }
  std::ranges::copy(result, &wave.row(instruction.destination.index));
  wave.block.work.matrix_flops += instruction.matrix_flops;
}

std::string_view take_until(std::string_view& text, char stop) {
  const std::string_view part = text.substr(0, text.find(stop));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

int find_format(Decoder& decoder, std::string_view type, const char* format_modifier) {
  if (type == "f8f6f4") {
    const std::int64_t code = decoder.take_number(format_modifier);
    decoder.require(code < 2);  // The others have 6 or 4 bits.
    type = code == 0 ? "fp8" : "bf8";
  }
  std::string name(type);
  if (decoder.chip.is(Family::kCdna3) && (type == "fp8" || type == "bf8")) name += " fnuz";
  const auto* format = std::ranges::find(kFormats, name, &InputFormat::name);
  decoder.require(format != kFormats.end());
  return format - kFormats.begin();
}

Source take_matrix(Decoder& decoder, int registers) {
  return {.index = decoder.take_vectors(registers), .kind = Source::Kind::kVector};
}

void take_addend(Decoder& decoder, int registers) {
  if (decoder.peek_operand().kind == Operand::Kind::kRegisters) {
    decoder.add_source(take_matrix(decoder, registers));
  } else {
    decoder.take_source(Type::kB32);
  }
}

// Such as v_mfma_f32_32x32x16_fp8_bf8 or v_mfma_f32_4x4x4_16b_f16.
void decode_matrix(Decoder& decoder) {
  Instruction& out = decoder.out;
  std::string_view rest = decoder.mnemonic().substr(decoder.mnemonic().find("32_") + 3);
  const int size = parse_integer(take_until(rest, 'x')).value_or(0);
  take_until(rest, 'x');
  const int depth = parse_integer(take_until(rest, '_')).value_or(0);
  if (size == 4) take_until(rest, '_');
  const std::string_view a_type = take_until(rest, '_');
  out.immediates = {find_format(decoder, a_type, "cbsz"),
                    find_format(decoder, rest.empty() ? a_type : rest, "blgp")};

  const bool integers = a_type == "i8";
  out.run = size == 4    ? (integers ? run_matrix<4, true> : run_matrix<4, false>)
            : size == 16 ? (integers ? run_matrix<16, true> : run_matrix<16, false>)
                         : (integers ? run_matrix<32, true> : run_matrix<32, false>);
  const int count = size == 4 ? depth : depth * size / kMaxLanes;
  out.matrix_flops = 2 * size * kMaxLanes * count;

  const int result_registers = size == 32 ? 16 : 4;
  out.destination.index = decoder.take_vectors(result_registers);
  for (const int format : out.immediates) {
    decoder.add_source(take_matrix(decoder, count * kFormats[format].bits / 32));
  }
  take_addend(decoder, result_registers);
}

// Such as v_wmma_f32_16x16x64_fp8_bf8.
void decode_wmma(Decoder& decoder) {
  Instruction& out = decoder.out;
  std::string_view rest = decoder.mnemonic().substr(decoder.mnemonic().rfind('x') + 1);
  const int depth = parse_integer(take_until(rest, '_')).value_or(0);
  const std::string_view a_type = take_until(rest, '_');
  decoder.require(a_type != "f8f6f4" && a_type != "f32");
  out.immediates = {find_format(decoder, a_type, ""),
                    find_format(decoder, rest.empty() ? a_type : rest, "")};
  out.run = run_wmma;
  out.matrix_flops = 2 * 16 * 16 * depth;
  out.destination.index = decoder.take_vectors(8);
  const int groups = decoder.chip.is(Family::kRdna3) ? 1 : 2;
  for (const int format : out.immediates) {
    decoder.add_source(take_matrix(decoder, depth / groups * kFormats[format].bits / 32));
  }
  take_addend(decoder, 8);
}

void decode_scaled_matrix(Decoder& decoder) {
  decode_matrix(decoder);
  const U32 low_bits = decoder.take_list("op_sel");
  const U32 high_bits = decoder.take_list("op_sel_hi", ~0U);
  for (int side = 0; side < 2; ++side) {
    Source scale = take_matrix(decoder, 1);
    scale.field.shift = 8 * (low_bits >> side & 1) + 16 * (high_bits >> side & 1);
    decoder.add_source(scale);
  }
}

constexpr Opcode kOpcodes[] = {
    {"v_mfma_f32_*", decode_matrix},
    {"v_mfma_i32_*", decode_matrix},
    {"v_mfma_scale_f32_*", decode_scaled_matrix},
    {"v_wmma_f32_16x16x*", decode_wmma},
};

}  // namespace

std::span<const Opcode> matrix_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
