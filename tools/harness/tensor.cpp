#include "tools/harness/tensor.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace attngen::harness {
namespace {

static_assert(std::endian::native == std::endian::little, "as files and GPUs are");

template <class T>
T load(const Tensor& tensor, std::int64_t index) {
  T value;
  std::memcpy(&value, &tensor.bytes[index * sizeof(T)], sizeof(T));
  return value;
}

template <class T>
void store(Tensor& tensor, std::int64_t index, T value) {
  std::memcpy(&tensor.bytes[index * sizeof(T)], &value, sizeof(T));
}

}  // namespace

Tensor Tensor::zeros(Scalar type, const Shape& shape) {
  std::size_t bytes = size_bytes(type);
  for (std::int64_t extent : shape) bytes *= extent;
  return {type, shape, std::vector<std::uint8_t>(bytes)};
}

Tensor Tensor::nans(Scalar type, const Shape& shape) {
  Tensor tensor = zeros(type, shape);
  const bool fnuz = type == Scalar::E4M3FNUZ || type == Scalar::E5M2FNUZ;
  std::ranges::fill(tensor.bytes, fnuz ? 0x80 : 0xff);
  return tensor;
}

Tensor Tensor::vector(Scalar type, const std::vector<double>& values) {
  Tensor tensor = zeros(type, {std::ssize(values)});
  for (std::int64_t i = 0; i < std::ssize(values); ++i) tensor.set(i, values[i]);
  return tensor;
}

std::int64_t Tensor::integer(std::int64_t index) const {
  return type == Scalar::I64 ? load<std::int64_t>(*this, index) : load<std::int32_t>(*this, index);
}

double Tensor::get(std::int64_t index) const {
  if (type == Scalar::F32) return load<float>(*this, index);
  if (type == Scalar::U8) return bytes[index];
  if (type == Scalar::I8) return load<std::int8_t>(*this, index);
  if (type == Scalar::I32 || type == Scalar::I64) return static_cast<double>(integer(index));
  double value = 0;
  get_run(index, {&value, 1});
  return value;
}

void Tensor::set(std::int64_t index, double value) {
  switch (type) {
    case Scalar::F32:
      return store(*this, index, static_cast<float>(value));
    case Scalar::U8:
      return store(*this, index, static_cast<std::uint8_t>(value));
    case Scalar::I8: {
      const float pushed = static_cast<float>(value) + (value < 0 ? -0.5F : 0.5F);
      return store(
          *this, index,
          static_cast<std::int8_t>(std::isnan(value) ? 0 : std::clamp(pushed, -128.0F, 127.0F)));
    }
    case Scalar::I32:
      return store(*this, index, static_cast<std::int32_t>(value));
    case Scalar::I64:
      return store(*this, index, static_cast<std::int64_t>(value));
    default:
      return set_run(index, {&value, 1});
  }
}

void Tensor::get_run(std::int64_t first, std::span<double> values) const {
  if (type >= Scalar::F32) {
    for (double& value : values) value = get(first++);
    return;
  }
  const auto format = static_cast<DType>(type);
  for (double& value : values) {
    value = decode(is_fp8(format) ? bytes[first] : load<std::uint16_t>(*this, first), format);
    ++first;
  }
}

void Tensor::set_run(std::int64_t first, std::span<const double> values) {
  if (type >= Scalar::F32) {
    for (const double value : values) set(first++, value);
    return;
  }
  const auto format = static_cast<DType>(type);
  for (double value : values) {
    const std::uint16_t code = encode(value, format);
    if (is_fp8(format)) {
      bytes[first++] = code;
    } else {
      store(*this, first++, code);
    }
  }
}

std::string to_string(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

}  // namespace attngen::harness
