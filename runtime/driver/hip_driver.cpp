#include "runtime/driver/hip_driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/driver/common_driver.h"

namespace attngen::driver {
namespace {

using namespace api;

constexpr int kLeastRocm = 6010;

/// MI300 and MI350 chips all have this much behind their L2 caches, and HIP does not report it.
constexpr std::size_t kInfinityCacheBytes = 256 << 20;

/// A chip that runs a target's code, whose workarounds cover its own.
struct Sibling {
  std::string_view name;
  char machine;  ///< What HIP wants to find in the flags of the ELF header.
};
constexpr Sibling kSiblings[] = {{"gfx1101", 0x46}, {"gfx1102", 0x47}, {"gfx1103", 0x44},
                                 {"gfx1150", 0x43}, {"gfx1152", 0x55}, {"gfx1153", 0x58},
                                 {"gfx1200", 0x48}};
constexpr std::size_t kElfFlagsOffset = 48;

std::string_view chip_of(std::string_view architecture) {
  return architecture.substr(0, architecture.find(':'));
}

/// Null if the chip is none.
const Sibling* find_sibling(std::string_view architecture) {
  const Sibling* found = std::ranges::find(kSiblings, chip_of(architecture), &Sibling::name);
  return found == std::end(kSiblings) ? nullptr : found;
}

/// The null, legacy and per-thread streams, which are those of the current device.
bool is_default_stream(jit::Stream stream) { return reinterpret_cast<std::uintptr_t>(stream) <= 2; }

class HipDriver final : public CommonDriver {
 public:
  explicit HipDriver(SharedLibrary library) : CommonDriver(Vendor::Amd, std::move(library)) {
    initialize();
    if (const int version = rocm_version(); version < kLeastRocm) {
      throw DriverError(fmt::format(
          "{} is of ROCm {}.{}, but attngen needs ROCm 6.1 or later: 6.0 reports half of an "
          "MI300's registers, and so refuses the larger kernels",
          library_path(), version / 1000, version % 1000 / 10));
    }
  }

  Context current_context() override {
    int device = 0;
    call(current_device_, &device);
    return {.id = static_cast<std::uint64_t>(device), .device = device};
  }

  void select_device(int ordinal) override { call(hipSetDevice, ordinal); }

  void on_device(int ordinal, const std::function<void()>& body) override {
    const DeviceScope scope(*this, ordinal);
    body();
  }

  void within(const Context& context, const std::function<void()>& body) override {
    on_device(context.device, body);
  }

  DeviceInfo device_info() override {
    DeviceInfo info = common_device_info();
    info.architecture = architecture();
    if (info.name.empty())
      info.name = "AMD " + info.architecture;  // Some containers lack the names.
    info.driver_version = rocm_version();
    const std::optional<Target> target = hip_target(info.architecture);
    if (!target) {
      throw DriverError(fmt::format(
          "{} is a {}, but of AMD's chips attngen supports only gfx942 (MI300), gfx950 (MI350), "
          "gfx1250 (MI450), and RDNA 3 and 4 (gfx11 and gfx120x)",
          info.name, info.architecture));
    }
    info.target = *target;
    return info;
  }

  bool can_run(Target target) override { return hip_target(architecture()) == target; }

  Module load_module(std::string_view binary, const std::string& /*assembly*/) override {
    if (binary.empty()) throw DriverError("HIP loads only code objects, and the kernel has none");
    const RelaxedCapture relaxed(*this);
    Handle module = nullptr;
    std::string relabelled;
    if (const Sibling* sibling = find_sibling(architecture());
        sibling != nullptr && binary.size() > kElfFlagsOffset) {
      relabelled = binary;
      relabelled[kElfFlagsOffset] = sibling->machine;
      binary = relabelled;
    }
    const void* image = binary.data();  // A code object states its own size.
    call(load_module_, &module, image, 0U, nullptr, nullptr);
    return {module, true};
  }

  void launch(const Context& context, Function function, std::array<unsigned, 3> grid, int threads,
              int shared_bytes, jit::Stream stream, void** parameters) override {
    // HIP does not check this while it captures.
    if (!is_default_stream(stream)) {
      const int owner = attempt(hipGetStreamDeviceId, stream);
      if (owner < 0) throw InvalidArgument("the stream is none of HIP's, or has been destroyed");
      if (owner != context.device) refuse_stream(context.device, owner);
    }
    const DeviceScope scope(*this, context.device);
    call(launch_, function.handle, grid[0], grid[1], grid[2], threads, 1U, 1U, shared_bytes, stream,
         parameters, nullptr);
  }

  std::size_t l2_cache_bytes() override {
    return std::max<std::size_t>(attribute(kL2CacheBytes), kInfinityCacheBytes);
  }

 private:
  /// Makes a device current for a while, if it is not already.
  class DeviceScope {
   public:
    DeviceScope(HipDriver& driver, int device) : previous_(driver.current_context().device) {
      if (previous_ == device) return;
      driver.select_device(device);
      restore_ = driver.hipSetDevice;
    }
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;
    ~DeviceScope() { call_quietly(restore_, previous_); }

   private:
    int previous_;
    Entry<Result(int)> restore_{};
  };

  /// As DeviceInfo has it.
  int rocm_version() {
    int version = 0;
    call(version_, &version);
    return version / 10'000'000 * 1000 + version / 100'000 % 100 * 10;
  }

  std::string architecture() {
    HipProperties properties{};
    call(hipGetDevicePropertiesR0600, &properties, current_context().device);
    return {properties.gcn_arch_name,
            strnlen(properties.gcn_arch_name, sizeof(properties.gcn_arch_name))};
  }

  std::array<const char*, 2> result_texts(Result result) const override {
    // HIP keeps the failure for the host's next check, which would take it for one of its own.
    call_quietly(hipGetLastError);
    const auto text = [&](const auto& entry) {
      return entry.function != nullptr ? entry.function(result) : nullptr;
    };
    return {text(hipGetErrorName), text(hipGetErrorString)};
  }

  ATTNGEN_HIP_FUNCTIONS(ATTNGEN_BIND_OWN)
};

}  // namespace

std::unique_ptr<Driver> make_hip_driver(SharedLibrary library) {
  return std::make_unique<HipDriver>(std::move(library));
}

std::optional<Target> hip_target(std::string_view architecture) {
  const std::string_view chip = chip_of(architecture);
  if (find_sibling(chip) != nullptr) return parse_target(chip);
  for (const TargetInfo& info : targets()) {
    if (vendor_of(info.target) == Vendor::Amd && info.name == chip) return info.target;
  }
  return std::nullopt;
}

}  // namespace attngen::driver
