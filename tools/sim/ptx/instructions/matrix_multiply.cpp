// mma.sync.aligned.row.col.
//
// The m16n8 shapes follow one pattern, whatever their type. With g = lane / 4, t = lane % 4 and E
// elements in a register, element e of a register in slice s has k = 4Es + Et + e. Slice s is
// registers 2s (row g) and 2s + 1 (row g + 8) of A, and register s (column g) of B. Element i of C
// and D is row g + 8 (i / 2), column 2t + i % 2.
#include <algorithm>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/fp8_sums.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/instructions/matrix_elements.h"
#include "tools/sim/ptx/instructions/whole_warp.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

// Where each matrix's registers start among the operands.
enum Matrix { kD = 0, kA = 4, kB = 8, kC = 10 };

// The elements of one register, widened: [e][lane].
using Elements = std::array<LaneArray<float>, 4>;
// The four elements of a product, [i][lane].
using Product = std::array<LaneArray<float>, 4>;

void widen(Type type, const Word* row, Elements& elements) {
  with_widener(type, [&]<auto kWiden, int kCount>() {
    for (int element = 0; element < kCount; ++element) {
      for (int lane = 0; lane < kWarpSize; ++lane) {
        elements[element][lane] = kWiden(row[lane] >> element * (32 / kCount));
      }
    }
  });
}

// Every product of two elements is exact in float, and so is every sum of 8-bit integer products.
Product multiply(const Instruction& instruction, Warp& warp) {
  const Mode& mode = instruction.mode;
  const auto b_type = static_cast<Type>(mode.variant);
  const int element_count = 32 / bits_of(mode.source_type);
  // A row of sums has its even columns first, as D's registers do.
  using Row = float __attribute__((vector_size(32)));
  std::array<std::array<Row, 8>, 2> sums{};
  for (int slice = 0; slice < mode.count; ++slice) {
    Elements b;
    widen(b_type, warp.words(instruction.operands[kB + slice]), b);
    std::array<std::array<Row, 4>, 4> b_rows;  // [e][t]
    for (int e = 0; e < element_count; ++e) {
      for (int t = 0; t < 4; ++t) {
        const float* k = &b[e][t];
        b_rows[e][t] = Row{k[0], k[8], k[16], k[24], k[4], k[12], k[20], k[28]};
      }
    }
    for (int half = 0; half < 2; ++half) {
      Elements a;
      widen(mode.source_type, warp.words(instruction.operands[kA + 2 * slice + half]), a);
      std::array<Row, 8> rows = sums[half];
      for (int e = 0; e < element_count; ++e) {
        for (int t = 0; t < 4; ++t) {
#pragma GCC unroll 8
          for (int g = 0; g < 8; ++g) rows[g] += a[e][4 * g + t] * b_rows[e][t];
        }
      }
      sums[half] = rows;
    }
  }
  Product product;
  for (int i = 0; i < 4; ++i) {
    for (int g = 0; g < 8; ++g) {
      const auto* row = reinterpret_cast<const float*>(&sums[i / 2][g]);
      std::memcpy(&product[i][4 * g], row + 4 * (i % 2), 4 * sizeof(float));
    }
  }
  return product;
}

// `combine(i, lane, c)` gives register i of D. All of C is read first, since D may overlap it.
template <int kRegisters, class Combine>
void accumulate(const Instruction& instruction, Warp& warp, Combine combine) {
  std::array<LaneArray<Word>, kRegisters> d;
  for (int index = 0; index < kRegisters; ++index) {
    const Word* c = warp.words(instruction.operands[kC + index]);
    for (int lane = 0; lane < kWarpSize; ++lane) d[index][lane] = combine(index, lane, c[lane]);
  }
  for (int index = 0; index < kRegisters; ++index) {
    write_lanes(warp, instruction.operands[kD + index], d[index], kAllLanes);
  }
}

void multiply_add(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().work.matrix_flops += instruction.matrix_flops;
  const Product product = multiply(instruction, warp);
  if (instruction.mode.type == Type::kF32) {
    accumulate<4>(instruction, warp, [&](int index, int lane, Word c) {
      return std::bit_cast<Word>(canonical(product[index][lane] + std::bit_cast<float>(c)));
    });
  } else if (instruction.mode.type == Type::kF16) {
    accumulate<2>(instruction, warp, [&](int index, int lane, Word c) {
      return Float16::narrow(product[2 * index][lane] + Float16::widen(c)) |
             Float16::narrow(product[2 * index + 1][lane] + Float16::widen(c >> 16)) << 16;
    });
  } else {
    accumulate<4>(instruction, warp, [&](int index, int lane, Word c) {
      const auto sum =
          static_cast<std::int64_t>(product[index][lane]) + static_cast<std::int32_t>(c);
      return static_cast<Word>(
          instruction.mode.saturate ? std::clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX) : sum);
    });
  }
}

// Ada adds each slice's 16 FP8 products in its narrow accumulator.
void multiply_add_narrowly(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().work.matrix_flops += instruction.matrix_flops;
  const Type a_type = instruction.mode.source_type;
  const auto b_type = static_cast<Type>(instruction.mode.variant);
  std::array<std::array<float, 8>, 16> sums;
  const auto sum_at = [&](int i, int lane) -> float& {
    return sums[lane / 4 + 8 * (i / 2)][2 * (lane % 4) + i % 2];
  };
  for (int index = 0; index < 4 * kWarpSize; ++index) {
    sum_at(index % 4, index / 4) =
        lane_value<float>(warp.words(instruction.operands[kC + index % 4]), index / 4);
  }
  for (int slice = 0; slice < instruction.mode.count; ++slice) {
    Elements elements;
    std::array<float, 16 * 8> b;
    widen(b_type, warp.words(instruction.operands[kB + slice]), elements);
    for (int index = 0; index < 16 * 8; ++index) {
      const int k = index / 8;
      b[index] = elements[k % 4][index % 8 * 4 + k / 4];
    }
    for (int row = 0; row < 16; ++row) {
      if (row % 8 == 0)
        widen(a_type, warp.words(instruction.operands[kA + 2 * slice + row / 8]), elements);
      std::array<float, 16> a;
      for (int k = 0; k < 16; ++k) a[k] = elements[k % 4][row % 8 * 4 + k / 4];
      add_fp8_products(a, a_type, b.data(), b_type, sums[row]);
    }
  }
  accumulate<4>(instruction, warp, [&](int i, int lane, Word) {
    return std::bit_cast<Word>(canonical(sum_at(i, lane)));
  });
}

// m8n8k4: a lane holds A(g, t) and B(t, g).
void multiply_add_f64(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().work.matrix_flops += instruction.matrix_flops;
  const auto read = [&](int operand, int lane) {
    return lane_value<double>(warp.words(instruction.operands[operand]), lane);
  };
  std::array<LaneArray<std::uint64_t>, 2> d;
  for (int index = 0; index < 2; ++index) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const int column = 2 * (lane % 4) + index;
      double sum = read(kC + index, lane);
      for (int k = 0; k < 4; ++k)
        sum = std::fma(read(kA, lane / 4 * 4 + k), read(kB, 4 * column + k), sum);
      d[index][lane] = std::bit_cast<std::uint64_t>(sum);
    }
  }
  for (int index = 0; index < 2; ++index)
    write_lanes(warp, instruction.operands[kD + index], d[index], kAllLanes);
}

void bind_matrices(Decoder& decoder, Storage storage, int accumulators, int a_count, int b_count) {
  decoder.require_operands(4);
  const auto bind_matrix = [&](std::size_t operand, Matrix matrix, int count) {
    const std::span<const Operand> registers = decoder.elements(operand, count);
    for (int index = 0; index < count; ++index) {
      decoder.out.operands[matrix + index] = matrix == kD
                                                 ? decoder.destination(registers[index], storage)
                                                 : decoder.source(registers[index], storage);
    }
  };
  bind_matrix(0, kD, accumulators);
  bind_matrix(1, kA, a_count);
  bind_matrix(2, kB, b_count);
  bind_matrix(3, kC, accumulators);
}

bool types_agree(Type d, Type a, Type b) {
  const auto is_byte = [](Type type) { return type == Type::kS8 || type == Type::kU8; };
  const auto is_one_fp8 = [](Type type) { return type == Type::kE4M3 || type == Type::kE5M2; };
  if (d == Type::kS32) return is_byte(a) && is_byte(b);
  if ((is_one_fp8(a) && is_one_fp8(b)) || (a == Type::kF16 && b == a)) return true;
  return d == Type::kF32 && a == b && (a == Type::kBF16 || a == Type::kTF32);
}

void decode_mma(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_sync_aligned(decoder);
  decoder.require("row");
  decoder.require("col");
  decoder.require_sm(80);
  if (decoder.take("m8n8k4")) {
    for (int matrix = 0; matrix < 4; ++matrix) decoder.take_type({Type::kF64});
    out.matrix_flops = 2 * 8 * 8 * 4;
    out.run = multiply_add_f64;
    return bind_matrices(decoder, Storage::kDouble, 2, 1, 1);
  }

  const int k = 4 << decoder.require_one_of({"m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32"});
  const Type d_type = out.mode.type = decoder.take_type({Type::kF32, Type::kF16, Type::kS32});
  const Type a_type = out.mode.source_type = decoder.take_type();
  const Type b_type = decoder.take_type();
  decoder.take_type({d_type});
  const int slices = k * bits_of(a_type) / 128;
  if (!types_agree(d_type, a_type, b_type) || slices < 1 || slices > 2) decoder.unsupported();
  if (is_fp8(a_type)) decoder.require_sm(89);
  out.mode.saturate = d_type == Type::kS32 && decoder.take("satfinite");
  out.mode.variant = static_cast<std::uint8_t>(b_type);
  out.mode.count = slices;
  out.matrix_flops = 2 * 16 * 8 * k;
  const bool is_narrow = is_fp8(a_type) && d_type == Type::kF32 && decoder.target().sm == 89;
  out.run = is_narrow ? multiply_add_narrowly : multiply_add;
  bind_matrices(decoder, Storage::kWord, d_type == Type::kF16 ? 2 : 4, 2 * slices, slices);
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"mma", decode_mma}});

}  // namespace

std::span<const Opcode> matrix_multiply_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
