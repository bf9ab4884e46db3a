// A GPU driver, whichever vendor's, and whether real or simulated. Failures throw DriverError.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "attngen/jit.h"

namespace attngen::driver {

/// Where modules and streams live. HIP has one for each device.
struct Context {
  void* handle = nullptr;
  std::uint64_t id = 0;  ///< Unlike the handle, never reused by this driver in this process.
  int device = 0;
};

struct Module {
  void* handle = nullptr;
  bool from_binary = false;  ///< False if the driver compiled the assembly itself.
  std::string refusal;       ///< Why it did so, if there was a binary.
};

struct Function {
  void* handle = nullptr;
  bool overlaps = false;  ///< It may start before the last kernel ends, and waits for that itself.
};

struct Event {
  void* handle = nullptr;
};

struct Graph {
  void* handle = nullptr;
};

/// What the copy engine knows of a tensor. A kernel takes it as a parameter.
struct alignas(128) TensorMap {
  std::array<std::byte, 128> opaque;
};

/// A tensor, innermost axis first, that is read in swizzled boxes of its first two axes.
struct TensorBoxes {
  std::int64_t address;
  int element_bytes;
  std::array<std::uint64_t, 4> extents;
  std::array<std::int64_t, 3> stride_bytes;
  int box_row_bytes;  ///< 64 or 128
  int box_rows;
};

struct DeviceInfo {
  std::string name;
  int compute_capability = 0;  ///< 10 * major + minor
  Target target{};             ///< The best of ours that the device can run.
  int sm_count = 0;
  int driver_version = 0;    ///< 1000 * major + 10 * minor, of CUDA or of ROCm.
  std::string architecture;  ///< AMD's name, with its features: "gfx942:sramecc+:xnack-".
};

/// Thread-safe. Calls without a Context act on the calling thread's current one.
class Driver {
 public:
  virtual ~Driver() = default;

  virtual Vendor vendor() const = 0;
  virtual bool is_simulator() const = 0;
  virtual const std::string& library_path() const = 0;

  /// An export beyond the vendor's API, such as the simulator's counters, or null.
  virtual void* find_symbol(const char* name) const = 0;

  /// A thread that has no context is given the primary one of device 0.
  virtual Context current_context() = 0;

  /// Of the current context's device. Throws if that can run none of our targets.
  virtual DeviceInfo device_info() = 0;

  /// Whether the device has the target's instructions. It may still have less shared memory.
  virtual bool can_run(Target target) = 0;

  /// Loads `binary`. CUDA takes `assembly` if that is empty or rejected. This and get_function
  /// leave a stream capture intact.
  virtual Module load_module(std::string_view binary, const std::string& assembly) = 0;

  /// Also allows the function `shared_bytes` of dynamic shared memory.
  virtual Function get_function(Module module, const std::string& name, int shared_bytes) = 0;

  virtual int blocks_per_sm(Function function, int threads, int shared_bytes) = 0;

  /// Enqueues in `context`, which need not be current. Allocates only to report an error.
  /// A stream of another context is an InvalidArgument.
  virtual void launch(const Context& context, Function function, std::array<unsigned, 3> grid,
                      int threads, int shared_bytes, jit::Stream stream, void** parameters) = 0;

  /// False if no map can describe the tensor. It touches no device, so a capture stays intact.
  virtual bool encode_map(const Context& /*context*/, const TensorBoxes& /*tensor*/,
                          TensorMap& /*map*/) {
    return false;
  }

  virtual bool is_capturing(const Context& context, jit::Stream stream) = 0;
  /// Copies once the stream's earlier work is done, and waits. Other streams' captures stay intact.
  virtual void read_in_order(const Context& context, jit::Stream stream, void* host,
                             const void* device, std::size_t bytes) = 0;

  // The rest serves tools and tests. The library needs none of it. Copies and fills use the default
  // stream.

  virtual int device_count() = 0;
  /// Makes the device's primary context current on the calling thread.
  virtual void select_device(int ordinal) = 0;
  /// Runs `body` in the thread's context if that is the device's, and otherwise in the device's
  /// primary one. Touches no other device, and leaves the thread's context as it was.
  virtual void on_device(int ordinal, const std::function<void()>& body) = 0;

  /// `bytes` must not be 0.
  virtual void* allocate(std::size_t bytes) = 0;
  /// Safe in a destructor: after a kernel fault there is nothing left to free, or to report.
  virtual void free(void* device) noexcept = 0;
  virtual void copy_to_device(void* device, const void* host, std::size_t bytes) = 0;
  virtual void copy_to_host(void* host, const void* device, std::size_t bytes) = 0;
  virtual void copy_on_device(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill(void* device, std::uint8_t value, std::size_t bytes) = 0;
  virtual void synchronize() = 0;
  /// The last cache before memory, which on AMD is the Infinity Cache.
  virtual std::size_t l2_cache_bytes() = 0;

  /// It waits for the default stream, and that for it.
  virtual jit::Stream create_stream() = 0;
  virtual void destroy_stream(jit::Stream stream) noexcept = 0;

  virtual Event create_event() = 0;
  virtual void destroy_event(Event event) noexcept = 0;
  virtual void record_event(Event event, jit::Stream stream = nullptr) = 0;
  /// Later work in `stream` waits. With a captured event, the stream joins that capture.
  virtual void wait_for_event(jit::Stream stream, Event event) = 0;
  /// Waits for `stop`. A simulator has no clock, and throws.
  virtual double elapsed_ms(Event start, Event stop) = 0;

  /// Records, in the strictest mode, what `enqueue` gives to `stream`, which must not be the
  /// default one. Nothing runs yet. The capture ends even if `enqueue` throws.
  virtual Graph capture(jit::Stream stream, const std::function<void()>& enqueue) = 0;
  virtual void launch_graph(Graph graph, jit::Stream stream = nullptr) = 0;
  virtual void destroy_graph(Graph graph) noexcept = 0;
};

/// Device::Default as ATTNGEN_DEVICE settles it. Throws InvalidArgument for an unknown value.
jit::Device resolve_device(jit::Device device);

/// Loads and initialises the driver on first use. It stays until the process ends.
Driver& open(jit::Device device, Vendor vendor);

/// The driver of the target's vendor. Without a target, the simulator is that of
/// ATTNGEN_SIM_TARGET, and the GPU's driver is the first that finds a device.
Driver& open(jit::Device device, std::optional<Target> target = {});

}  // namespace attngen::driver
