#include "tools/sim/amdgcn/vector_run.h"

#include <algorithm>
#include <cmath>

#include "tools/sim/amdgcn/data_parallel.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/wave.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

using Results = std::array<Row, 3>;

void expand_mask(LaneMask mask, Row& row) {
  for (int first = 0; first < kMaxLanes; first += 32) {
    const auto word = static_cast<U32>(mask >> first);
    for (int bit = 0; bit < 32; ++bit) row[first + bit] = word >> bit & 1;
  }
}

LaneMask collect_mask(const Row& row) {
  std::array<U32, 2> words{};
  for (int word = 0; word < 2; ++word) {
    for (int bit = 0; bit < 32; ++bit) words[word] |= row[32 * word + bit] << bit;
  }
  return std::bit_cast<LaneMask>(words);
}

void flush_subnormals(Row& row) {
  for (U32& bits : row) bits &= (bits & 0x7F800000) == 0 ? 0x80000000 : ~0U;
}

const Row* read(const Source& source, Wave& wave, RowPair& spare) {
  if (source.kind == Source::Kind::kVector) return &wave.row(source.index);
  const U64 value = wave.uniform(source);
  if (source.type == Type::kLaneMask || source.type == Type::kShortLaneMask) {
    expand_mask(value, spare[0]);
  } else {
    spare[0].fill(value);
    if (registers_of(source.type) == 2) spare[1].fill(value >> 32);
  }
  return spare.data();
}

const Row* modify(const Source& source, Wave& wave, const Row* rows, RowPair& spare) {
  const bool flushes =
      source.type == Type::kF32 && (wave.scalar(kMode) & kModeReadsSubnormals) == 0;
  if (!source.is_modified() && !flushes) return rows;
  const int count = registers_of(source.type);
  if (rows != spare.data()) std::copy_n(rows, count, spare.begin());
  if (const Field field = source.field; field.bits != 32) {
    for (U32& bits : spare[0]) bits = extract(bits, field);
  }
  if (source.absolute || source.negated) {
    const U32 sign = is_half(source.type) ? 0x8000 : 0x80000000;
    const U32 kept = source.absolute ? ~sign : ~0U;
    const U32 flipped = source.negated ? sign : 0;
    for (U32& bits : spare[count - 1]) bits = (bits & kept) ^ flipped;
  }
  if (source.widens_half) {
    const bool is_bf16 = source.type == Type::kBF16;
    for (U32& bits : spare[0])
      bits = is_bf16 ? bits << 16 : std::bit_cast<U32>(Float16::widen(bits));
  }
  if (flushes) flush_subnormals(spare[0]);
  return spare.data();
}

template <class T>
void clamp_to_unit(Row* rows, bool clamps_nan) {
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    const double value = lane_value<T>(rows, lane);
    const double unit = std::isnan(value) && !clamps_nan ? value
                        : value > 0                      ? std::min(value, 1.0)
                                                         : 0;
    set_lane(rows, lane, static_cast<T>(unit));
  }
}

void finish_floats(const Instruction& instruction, U32 mode, Row* rows) {
  const Type type = instruction.operation->result;
  const Destination& destination = instruction.destination;
  if (type == Type::kF32 && (mode & kModeWritesSubnormals) == 0) {
    // The hardware ignores the multiplier in IEEE mode, and when it keeps subnormals.
    for (int lane = 0; lane < kMaxLanes && (mode & kModeIeee) == 0; ++lane) {
      set_lane(rows, lane, lane_value<float>(rows, lane) * destination.multiplier);
    }
    flush_subnormals(rows[0]);
  }
  if (!destination.clamps) return;
  const auto clamp = type == Type::kF16   ? clamp_to_unit<F16>
                     : type == Type::kF32 ? clamp_to_unit<float>
                                          : clamp_to_unit<double>;
  clamp(rows, (mode & kModeClampsNan) != 0);
}

// Returns the lanes to be written.
LaneMask compute(const Instruction& instruction, const Source* sources, Wave& wave, Row* results) {
  std::array<RowPair, 4> spares;
  std::array<const Row*, 4> rows;
  LaneMask lanes = wave.exec();
  for (int index = 0; index < instruction.source_count; ++index) {
    const Row* raw = read(sources[index], wave, spares[index]);
    if (index == 0 && !instruction.shuffle.source_lanes.empty()) {
      for (int part = 0; part < registers_of(sources[0].type); ++part) {
        lanes = shuffle_lanes(instruction.shuffle, wave.exec(), raw[part], spares[0][part]);
      }
      raw = spares[0].data();
    }
    rows[index] = modify(sources[index], wave, raw, spares[index]);
  }
  instruction.operation->on_lanes(rows.data(), results);
  finish_floats(instruction, wave.scalar(kMode), results);
  return lanes;
}

void place_result(const Destination& destination, const Row& old, Row& result) {
  const Field field = destination.field;
  const U32 kept = destination.keeps_other_bits ? ~place_in(~0U, field) : 0;
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    result[lane] = place_in(result[lane], field) | (old[lane] & kept);
  }
}

}  // namespace

const Row* fetch(const Source& source, Wave& wave, RowPair& spare) {
  return modify(source, wave, read(source, wave, spare), spare);
}

[[gnu::flatten]] void run_vector(const Instruction& instruction, Wave& wave) {
  const Operation& operation = *instruction.operation;
  const Destination& destination = instruction.destination;
  Results results;
  const LaneMask lanes = compute(instruction, instruction.sources.data(), wave, results.data());
  if (operation.result == Type::kLaneMask) {
    return wave.set_mask(destination.index, collect_mask(results[0]) & lanes);
  }
  if (destination.field.bits != 32) {
    place_result(destination, wave.row(destination.index), results[0]);
  }
  wave.write(destination.index, results[0], lanes);
  if (registers_of(operation.result) == 2) wave.write(destination.index + 1, results[1], lanes);
  if (operation.carries) {
    wave.set_mask(instruction.second_destination, collect_mask(results[2]) & lanes);
  }
}

void run_on_scalars(const Instruction& instruction, Wave& wave) {
  Results results;
  compute(instruction, instruction.sources.data(), wave, results.data());
  if (instruction.operation->result == Type::kLaneMask) {
    wave.scc = results[0][0] != 0;
  } else {
    wave.scalar(instruction.destination.index) = results[0][0];
  }
}

void run_packed(const Instruction& instruction, Wave& wave) {
  Row low;
  Row high;
  compute(instruction, instruction.sources.data(), wave, &low);
  compute(instruction, instruction.high_sources.data(), wave, &high);
  if (is_half(instruction.operation->result)) {
    for (int lane = 0; lane < kMaxLanes; ++lane) low[lane] |= high[lane] << 16;
  } else {
    wave.write(instruction.destination.index + 1, high, wave.exec());
  }
  wave.write(instruction.destination.index, low, wave.exec());
}

}  // namespace attngen::sim::amdgcn
