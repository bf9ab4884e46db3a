#include "tests/sim/triton_kernels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <stdexcept>

namespace attngen::sim_test {
namespace {

struct Layout {
  std::size_t bytes;
  int fraction_bits = 0;
  int bias = 0;
  int finite_codes = 0;
};

const std::map<std::string, Layout> kLayouts{
    {"fp64", {8}},
    {"fp32", {4}},
    {"i32", {4}},
    {"i8", {1}},
    {"fp16", {2, 10, 15, 0x7C00}},
    {"bf16", {2, 7, 127, 0x7F80}},
    {"fp8e4nv", {1, 3, 7, 0x7F}},
    {"fp8e5", {1, 2, 15, 0x7C}},
    {"fp8e4b8", {1, 3, 8, 0x80}},
    {"fp8e5b16", {1, 2, 16, 0x80}},
};

std::string text_after(const std::string& ptx, const std::string& marker, const char* stops) {
  const std::size_t start = ptx.find(marker) + marker.size();
  return ptx.substr(start, ptx.find_first_of(stops, start) - start);
}

}  // namespace

ElementType::ElementType(const std::string& name) : name_(name), bytes_(kLayouts.at(name).bytes) {
  const Layout& layout = kLayouts.at(name);
  for (int code = 0; code < layout.finite_codes; ++code) {
    const int exponent = code >> layout.fraction_bits;
    const double fraction = std::ldexp(code % (1 << layout.fraction_bits), -layout.fraction_bits);
    magnitudes_.push_back(exponent == 0 ? std::ldexp(fraction, 1 - layout.bias)
                                        : std::ldexp(1 + fraction, exponent - layout.bias));
  }
}

double ElementType::decode(std::uint64_t bits) const {
  if (name_ == "fp64") return std::bit_cast<double>(bits);
  if (name_ == "fp32") return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (name_ == "i32") return static_cast<std::int32_t>(bits);
  if (name_ == "i8") return static_cast<std::int8_t>(bits);
  const std::uint64_t sign_bit = std::uint64_t{1} << (8 * bytes_ - 1);
  if (is_fnuz() && bits == sign_bit) return NAN;
  const std::uint64_t code = bits % sign_bit;
  const double special = code == magnitudes_.size() && name_ != "fp8e4nv" ? INFINITY : NAN;
  const double magnitude = code < magnitudes_.size() ? magnitudes_[code] : special;
  return (bits & sign_bit) != 0 ? -magnitude : magnitude;
}

std::uint64_t ElementType::encode(double value, bool toward_zero) const {
  if (name_ == "fp64") return std::bit_cast<std::uint64_t>(value);
  if (name_ == "fp32") return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  if (name_[0] == 'i') return std::llround(value);
  const std::uint64_t sign_bit = std::uint64_t{1} << (8 * bytes_ - 1);
  if (std::isnan(value)) return is_fnuz() ? sign_bit : sign_bit - 1;
  const double magnitude = std::abs(value);
  std::uint64_t code = std::ranges::upper_bound(magnitudes_, magnitude) - magnitudes_.begin() - 1;
  const bool is_last = code + 1 == magnitudes_.size();
  const double step = is_last ? magnitudes_[code] - magnitudes_[code - 1]
                              : magnitudes_[code + 1] - magnitudes_[code];
  const double excess = magnitude - magnitudes_[code];
  const bool nearer_above = excess > step / 2 || (excess == step / 2 && code % 2 == 1);
  const bool saturates = is_last && bytes_ == 1;
  if (nearer_above && (!toward_zero || std::isinf(value)) && !saturates) ++code;
  return code | (std::signbit(value) && (code != 0 || !is_fnuz()) ? sign_bit : 0);
}

std::size_t find_nth(const std::string& text, const std::string& wanted, int index) {
  std::size_t position = text.find(wanted);
  for (; index > 0 && position != text.npos; --index) position = text.find(wanted, position + 1);
  if (position == text.npos) throw std::runtime_error("the PTX has too few of " + wanted);
  return position;
}

std::string replace_nth(std::string text, const std::string& old_text, int index,
                        const std::string& new_text) {
  return text.replace(find_nth(text, old_text, index), old_text.size(), new_text);
}

std::string TritonTest::read_kernel(const std::string& name_and_target) {
  const std::string target = name_and_target.substr(name_and_target.find('.') + 1);
  if (target.starts_with("gfx")) {
    amd_.emplace(target);
    return read_file(ATTNGEN_TRITON_DIR "/amdgcn/" + name_and_target + ".amdgcn");
  }
  amd_.reset();
  use_chip(target);
  return read_file(ATTNGEN_TRITON_DIR "/ptx/" + name_and_target + ".ptx");
}

CUresult TritonTest::try_triton(const std::string& ptx, std::array<unsigned, 3> grid,
                                std::vector<std::uint64_t> arguments) {
  return try_triton_with(ptx, grid, make<void*>(arguments.size(), [&](std::size_t index) {
                           return &arguments[index];
                         }));
}

CUresult TritonTest::try_triton_with(const std::string& ptx, std::array<unsigned, 3> grid,
                                     std::vector<void*> arguments) {
  CUfunction function = load(ptx, text_after(ptx, ".entry ", "("));
  const int shared_bytes = std::stoi(text_after(ptx, "Dynamic shared bytes: ", "\n"));
  check(
      cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared_bytes));
  const unsigned threads = std::stoi(text_after(ptx, ".reqntid ", ",\n"));
  CUdeviceptr scratch = 0;  // These kernels use neither of their two.
  arguments.insert(arguments.end(), {&scratch, &scratch});
  return cuLaunchKernel(function, grid[0], grid[1], grid[2], threads, 1, 1, shared_bytes, nullptr,
                        arguments.data(), nullptr);
}

void TritonTest::run_triton(const std::string& text, std::array<unsigned, 3> grid,
                            const std::vector<std::uint64_t>& arguments) {
  if (!amd_) return check(try_triton(text, grid, arguments));
  const std::string marker = "; Code object: ";
  const sim::amdgcn::Module loaded =
      amd_->load(text.find(marker) != text.npos ? read_file(text_after(text, marker, "\n"))
                                                : assemble(text, amd_->chip()));
  const sim::amdgcn::Kernel& kernel = loaded.kernels().at(0);
  const unsigned shared_bytes = std::stoi(text_after(text, "Dynamic shared bytes: ", "\n"));
  amd_->launch(kernel, {grid, {kernel.most_block_threads, 1, 1}, shared_bytes, 1}, arguments);
}

CUdeviceptr TritonTest::allocate(std::size_t bytes) {
  return amd_ ? amd_->allocate(bytes) : SimulatorTest::allocate(bytes);
}

void TritonTest::copy_to_device(CUdeviceptr address, const void* host, std::size_t bytes) {
  if (!amd_) return SimulatorTest::copy_to_device(address, host, bytes);
  std::memcpy(amd_->host(address, bytes), host, bytes);
}

void TritonTest::copy_to_host(void* host, CUdeviceptr address, std::size_t bytes) {
  if (!amd_) return SimulatorTest::copy_to_host(host, address, bytes);
  std::memcpy(host, amd_->host(address, bytes), bytes);
}

CUdeviceptr TritonTest::upload_as(const ElementType& type, const std::vector<double>& values) {
  std::vector<char> bytes(values.size() * type.bytes());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::uint64_t bits = type.encode(values[index]);
    std::memcpy(&bytes[index * type.bytes()], &bits, type.bytes());
  }
  return upload(bytes);
}

std::vector<double> TritonTest::download_as(const ElementType& type, CUdeviceptr address,
                                            std::size_t count) {
  const std::vector<char> bytes = download<char>(address, count * type.bytes());
  return make<double>(count, [&](std::size_t index) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[index * type.bytes()], type.bytes());
    return type.decode(bits);
  });
}

}  // namespace attngen::sim_test
