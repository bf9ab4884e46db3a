#include "runtime/driver/common_driver.h"

#include <fmt/format.h>

#include <utility>

namespace attngen::driver {
namespace {

api::Address address_of(const void* device) { return reinterpret_cast<api::Address>(device); }

}  // namespace

CommonDriver::CommonDriver(Vendor vendor, SharedLibrary library)
    : vendor_(vendor), library_(std::move(library)) {}

void CommonDriver::initialize() {
  call(init_, 0U);
  if (device_count() == 0) throw DriverError(library_path() + " finds no device");
}

CommonDriver::RelaxedCapture::RelaxedCapture(const CommonDriver& driver)
    : driver_(driver), other_mode_(driver.value_of(api::kRelaxedCapture)) {
  driver.call(driver.exchange_capture_mode_, &other_mode_);
}

CommonDriver::RelaxedCapture::~RelaxedCapture() {
  call_quietly(driver_.exchange_capture_mode_, &other_mode_);
}

void CommonDriver::fail_missing(const char* symbol) const {
  throw DriverError(fmt::format("{} has no {}; attngen needs {} or later", library_path(), symbol,
                                by_vendor<const char*>("a driver for CUDA 12", "ROCm 6.1")));
}

std::string CommonDriver::describe(std::string_view action, Result result) const {
  // First, since the text lasts only until the next call into the simulator.
  std::string detail = is_simulator() ? simulator_error_.function() : "";
  const auto [name, meaning] = result_texts(result);
  if (detail.empty() && meaning != nullptr) detail = meaning;
  return fmt::format("{} failed with {}{}{}", action,
                     name != nullptr ? name : fmt::format("error {}", result),
                     detail.empty() ? "" : ": ", detail);
}

int CommonDriver::device_count() {
  int count = 0;
  call(device_count_, &count);
  return count;
}

void CommonDriver::refuse_stream(int kernel_device, int stream_device) {
  throw InvalidArgument(fmt::format(
      "the stream belongs to {}device {}, but the kernel was loaded on device {}; call get_kernel "
      "where the stream's {} is current",
      kernel_device == stream_device ? "another context of " : "", stream_device, kernel_device,
      kernel_device == stream_device ? "context" : "device"));
}

int CommonDriver::attribute(api::Constant which) {
  int value = 0;
  call(device_attribute_, &value, value_of(which), current_context().device);
  return value;
}

DeviceInfo CommonDriver::common_device_info() {
  std::array<char, 256> name{};
  call(device_name_, name.data(), static_cast<int>(name.size() - 1), current_context().device);
  DeviceInfo info{.name = name.data(),
                  .compute_capability =
                      10 * attribute(api::kCapabilityMajor) + attribute(api::kCapabilityMinor),
                  .sm_count = attribute(api::kSmCount)};
  call(version_, &info.driver_version);
  return info;
}

Function CommonDriver::get_function(Module module, const std::string& name, int shared_bytes) {
  if (const int limit = attribute(api::kMaxSharedBytesPerBlock); shared_bytes > limit) {
    throw DriverError(fmt::format("{} needs {} bytes of shared memory, but the device has {}", name,
                                  shared_bytes, limit));
  }
  const RelaxedCapture relaxed(*this);  // A driver may put off loading until now.
  Handle function = nullptr;
  call(get_function_, &function, module.handle, name.c_str());
  return {function};
}

int CommonDriver::blocks_per_sm(Function function, int threads, int shared_bytes) {
  int blocks = 0;
  call(occupancy_, &blocks, function.handle, threads, shared_bytes);
  return blocks;
}

bool CommonDriver::is_capturing(const Context& context, jit::Stream stream) {
  int status = 0;
  within(context, [&] { call(is_capturing_, stream, &status); });
  return status != 0;
}

void CommonDriver::read_in_order(const Context& context, jit::Stream stream, void* host,
                                 const void* device, std::size_t bytes) {
  if (bytes == 0) return;
  within(context, [&] {
    const RelaxedCapture relaxed(*this);
    call(enqueue_copy_to_host_, host, address_of(device), bytes, stream);
    call(synchronize_stream_, stream);
  });
}

void* CommonDriver::allocate(std::size_t bytes) {
  current_context();
  Address address = 0;
  const Result result = attempt(allocate_, &address, bytes);
  if (result != api::kSuccess) {
    throw DriverError(describe(fmt::format("allocating {} bytes", bytes), result));
  }
  return as_pointer(address);
}

void CommonDriver::free(void* device) noexcept { call_quietly(free_, address_of(device)); }

void CommonDriver::copy_to_device(void* device, const void* host, std::size_t bytes) {
  if (bytes > 0) call(copy_to_device_, address_of(device), host, bytes);
}

void CommonDriver::copy_to_host(void* host, const void* device, std::size_t bytes) {
  if (bytes > 0) call(copy_to_host_, host, address_of(device), bytes);
}

void CommonDriver::copy_on_device(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) call(copy_on_device_, address_of(to), address_of(from), bytes);
}

void CommonDriver::fill(void* device, std::uint8_t value, std::size_t bytes) {
  if (bytes > 0) call(fill_, address_of(device), value, bytes);
}

void CommonDriver::synchronize() { call(synchronize_); }

jit::Stream CommonDriver::create_stream() {
  current_context();
  Handle stream = nullptr;
  call(create_stream_, &stream, 0U);
  return stream;
}

void CommonDriver::destroy_stream(jit::Stream stream) noexcept {
  call_quietly(destroy_stream_, stream);
}

Event CommonDriver::create_event() {
  current_context();
  Handle event = nullptr;
  call(create_event_, &event, 0U);
  return {event};
}

void CommonDriver::destroy_event(Event event) noexcept {
  call_quietly(destroy_event_, event.handle);
}

void CommonDriver::record_event(Event event, jit::Stream stream) {
  call(record_event_, event.handle, stream);
}

void CommonDriver::wait_for_event(jit::Stream stream, Event event) {
  call(wait_for_event_, stream, event.handle, 0U);
}

double CommonDriver::elapsed_ms(Event start, Event stop) {
  float milliseconds = 0;
  call(synchronize_event_, stop.handle);
  call(elapsed_time_, &milliseconds, start.handle, stop.handle);
  return milliseconds;
}

Graph CommonDriver::capture(jit::Stream stream, const std::function<void()>& enqueue) {
  Handle graph = nullptr;
  Handle executable = nullptr;
  call(begin_capture_, stream, value_of(api::kGlobalCapture));
  try {
    enqueue();
  } catch (...) {
    call_quietly(end_capture_, stream, &graph);
    if (graph != nullptr) call_quietly(destroy_graph_, graph);
    throw;
  }
  call(end_capture_, stream, &graph);
  const Result result = attempt(instantiate_, &executable, graph, 0ULL);
  call_quietly(destroy_graph_, graph);
  if (result != api::kSuccess) throw DriverError(describe(instantiate_.symbol, result));
  return {executable};
}

void CommonDriver::launch_graph(Graph graph, jit::Stream stream) {
  call(launch_graph_, graph.handle, stream);
}

void CommonDriver::destroy_graph(Graph graph) noexcept {
  call_quietly(destroy_executable_, graph.handle);
}

}  // namespace attngen::driver
