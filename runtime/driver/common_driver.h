// The calls that CUDA and HIP have in common, under either vendor's names.
#pragma once

#include <string>
#include <string_view>

#include "runtime/driver/driver.h"
#include "runtime/driver/shared_library.h"
#include "runtime/driver/vendor_api.h"

namespace attngen::driver {

/// The driver takes some integers in place of pointers, and we hand out its addresses as pointers.
inline void* as_pointer(unsigned long long value) {
  return reinterpret_cast<void*>(value);  // NOLINT(performance-no-int-to-ptr)
}

class CommonDriver : public Driver {
 public:
  Vendor vendor() const final { return vendor_; }
  bool is_simulator() const final { return simulator_error_.function != nullptr; }
  const std::string& library_path() const final { return library_.path(); }
  void* find_symbol(const char* name) const final { return library_.find(name); }

  Function get_function(Module module, const std::string& name, int shared_bytes) override;
  int blocks_per_sm(Function function, int threads, int shared_bytes) final;

  bool is_capturing(const Context& context, jit::Stream stream) final;
  void read_in_order(const Context& context, jit::Stream stream, void* host, const void* device,
                     std::size_t bytes) final;

  int device_count() final;
  void* allocate(std::size_t bytes) final;
  void free(void* device) noexcept final;
  void copy_to_device(void* device, const void* host, std::size_t bytes) final;
  void copy_to_host(void* host, const void* device, std::size_t bytes) final;
  void copy_on_device(void* to, const void* from, std::size_t bytes) final;
  void fill(void* device, std::uint8_t value, std::size_t bytes) final;
  void synchronize() final;

  jit::Stream create_stream() final;
  void destroy_stream(jit::Stream stream) noexcept final;
  Event create_event() final;
  void destroy_event(Event event) noexcept final;
  void record_event(Event event, jit::Stream stream) final;
  void wait_for_event(jit::Stream stream, Event event) final;
  double elapsed_ms(Event start, Event stop) final;

  Graph capture(jit::Stream stream, const std::function<void()>& enqueue) final;
  void launch_graph(Graph graph, jit::Stream stream) final;
  void destroy_graph(Graph graph) noexcept final;

 protected:
  using Result = api::Result;
  using Handle = api::Handle;
  using Address = api::Address;

  /// A missing symbol is an error only when it is called, so a driver need not have them all.
  template <class Signature>
  struct Entry {
    const char* symbol;
    Signature* function;
  };

  /// Lets the thread load code while a stream is being captured, which would otherwise ruin the
  /// capture. That is safe, since a graph has no need to repeat the loading.
  class RelaxedCapture {
   public:
    explicit RelaxedCapture(const CommonDriver& driver);
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;
    ~RelaxedCapture();

   private:
    const CommonDriver& driver_;
    int other_mode_;
  };

  CommonDriver(Vendor vendor, SharedLibrary library);

  /// For the end of a subclass's constructor, since it reports errors through the subclass.
  void initialize();

  /// Makes the context current while `body` runs.
  virtual void within(const Context& context, const std::function<void()>& body) = 0;

  /// The vendor's name for a result, and its meaning. Either may be null.
  virtual std::array<const char*, 2> result_texts(Result result) const = 0;
  std::string describe(std::string_view action, Result result) const;

  template <class Signature>
  Entry<Signature> bind(const char* symbol) const {
    return {symbol, reinterpret_cast<Signature*>(library_.find(symbol))};
  }

  template <class Signature, class... Args>
  auto attempt(const Entry<Signature>& entry, Args... args) const {
    if (entry.function == nullptr) fail_missing(entry.symbol);
    return entry.function(args...);
  }

  template <class Signature, class... Args>
  void call(const Entry<Signature>& entry, Args... args) const {
    const Result result = attempt(entry, args...);
    if (result != api::kSuccess) throw DriverError(describe(entry.symbol, result));
  }

  /// For a destructor, which cannot report.
  template <class Signature, class... Args>
  static void call_quietly(const Entry<Signature>& entry, Args... args) noexcept {
    if (entry.function != nullptr) entry.function(args...);
  }

  [[noreturn]] static void refuse_stream(int kernel_device, int stream_device);

  int attribute(api::Constant which);
  /// All but the target, with the version as the vendor encodes it.
  DeviceInfo common_device_info();

 private:
  [[noreturn]] void fail_missing(const char* symbol) const;

  template <class T>
  T by_vendor(T cuda, T hip) const {
    return vendor_ == Vendor::Nvidia ? cuda : hip;
  }
  int value_of(api::Constant constant) const { return by_vendor(constant.cuda, constant.hip); }

  Vendor vendor_;
  SharedLibrary library_;
  Entry<const char*()> simulator_error_ = bind<const char*()>("attngenSimLastError");

 protected:
#define ATTNGEN_BIND(name, cuda, hip, Signature) \
  Entry<Signature> name##_ = bind<Signature>(by_vendor<const char*>(#cuda, #hip));  // NOLINT
  ATTNGEN_COMMON_FUNCTIONS(ATTNGEN_BIND)
#undef ATTNGEN_BIND
};

/// Declares a subclass's entry for one row of its vendor's own table.
#define ATTNGEN_BIND_OWN(symbol, Signature) \
  Entry<Signature> symbol = bind<Signature>(#symbol);  // NOLINT

}  // namespace attngen::driver
