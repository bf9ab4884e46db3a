#include "tools/harness/rows.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tools/harness/blocks.h"

namespace attngen::harness {
namespace {

struct Packing {
  explicit Packing(KvFormat format)
      : has_floats(format == KvFormat::Dsv32),
        codes(has_floats ? 512 : 448),
        group(has_floats ? 128 : 64) {}

  bool has_floats;  ///< As scales, and the rotary part follows them.
  int codes, group;
};

constexpr int kRopeOffsetBytes = 528;

std::vector<double> plain_row(const Tensor& tensor, std::int64_t row) {
  std::vector<double> values(tensor.shape.back());
  tensor.get_run(row * tensor.shape.back(), values);
  return values;
}

std::vector<double> unpack(const Packing& packing, const std::uint8_t* bytes) {
  std::vector<double> values;
  for (std::ptrdiff_t i = 0; i < packing.codes; ++i) {
    const std::uint8_t* scales = bytes + packing.codes;
    float stored = 0;
    if (packing.has_floats) std::memcpy(&stored, scales + 4 * (i / packing.group), sizeof stored);
    const double scale =
        packing.has_floats ? stored : std::exp2(scales[2 * (i / packing.group)] - 127);
    values.push_back(decode(bytes[i], DType::E4M3) * scale);
  }
  for (int i = 0; packing.has_floats && i < kRopeColumns; ++i) {
    values.push_back(decode(
        bytes[kRopeOffsetBytes + 2 * i] | bytes[kRopeOffsetBytes + 2 * i + 1] << 8, DType::BF16));
  }
  return values;
}

void pack(const Packing& packing, const std::vector<double>& values, std::uint8_t* bytes) {
  for (int group = 0; group * packing.group < packing.codes; ++group) {
    const int first = group * packing.group;
    double largest = 0;
    for (int i = first; i < first + packing.group; ++i) {
      if (std::isfinite(values[i])) largest = std::max(largest, std::abs(values[i]));
    }
    const int exponent = static_cast<int>(std::ceil(std::log2(std::max(largest / 448, 1e-4))));
    const float scale = std::ldexp(1.0F, exponent);
    for (int i = first; i < first + packing.group; ++i)
      bytes[i] = encode(values[i] / scale, DType::E4M3);
    if (packing.has_floats) {
      std::memcpy(&bytes[packing.codes + 4 * group], &scale, sizeof scale);
    } else {
      std::memset(&bytes[packing.codes + 2 * group], exponent + 127, 2);
    }
  }
  for (int i = 0; packing.has_floats && i < kRopeColumns; ++i) {
    const std::uint16_t code = encode(values[packing.codes + i], DType::BF16);
    std::memcpy(&bytes[kRopeOffsetBytes + 2 * i], &code, sizeof code);
  }
}

}  // namespace

Storage::Storage(const Spec& spec, const std::string& name)
    : format(format_of_source(spec, name.starts_with("extra_"))),
      type(*spec.kv_dtype),
      is_swizzled(name == "v" && spec.v_scale_order == ScaleOrder::Swizzled) {}

int Storage::packed_bytes(int columns) const {
  if (const auto blocks = blocks_of(*this, columns)) return blocks->row_bytes();
  return format == KvFormat::Dsv32 ? 656 : format == KvFormat::Dsv4 ? 512 : 0;
}

int Storage::block_scale_bytes(int columns) const {
  const auto blocks = blocks_of(*this, columns);
  return blocks ? blocks->columns / blocks->group : 0;
}

std::vector<double> read_row(const Storage& storage, const Tensors& tensors,
                             const std::string& name, std::int64_t row) {
  const Tensor& main = tensors.at(name);
  if (const auto blocks = blocks_of(storage, 2 * static_cast<int>(main.shape.back()))) {
    return blocks->read(main, tensors.at(name + "_block_scale"), row);
  }
  const KvFormat format = storage.format;
  std::vector<double> values = is_packed(format)
                                   ? unpack(Packing(format), &main.bytes[row * main.shape.back()])
                                   : plain_row(main, row);
  if (const auto rope = tensors.find(name + "_rope"); rope != tensors.end()) {
    const std::vector<double> rest = plain_row(rope->second, row);
    values.insert(values.end(), rest.begin(), rest.end());
  }
  return values;
}

void write_row(const Storage& storage, Tensors& tensors, const std::string& name, std::int64_t row,
               const std::vector<double>& values, float tensor_scale) {
  Tensor& main = tensors.at(name);
  if (const auto blocks = blocks_of(storage, static_cast<int>(values.size()))) {
    return blocks->write(main, tensors.at(name + "_block_scale"), row, values, tensor_scale);
  }
  const KvFormat format = storage.format;
  const std::int64_t columns = main.shape.back();
  if (is_packed(format)) {
    std::memset(&main.bytes[row * columns], 0, columns);
    pack(Packing(format), values, &main.bytes[row * columns]);
  } else {
    main.set_run(row * columns, std::span(values).first(columns));
  }
  if (const auto rope = tensors.find(name + "_rope"); rope != tensors.end()) {
    rope->second.set_run(row * kRopeColumns, std::span(values).last(kRopeColumns));
  }
}

}  // namespace attngen::harness
