// Finds the best tiles and split for a spec on one GPU model. docs/tuning.md has the method.
//
//   jit::tune(spec, {.workload = {jit::Batch(64, {.q_len = 1, .kv_len = 4096})}});
//   jit::Kernel kernel = jit::get_kernel(spec);  // The winner, here and in later processes.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/jit.h"

namespace attngen::jit {

/// Where a time comes from: the static model, or a GPU's clock.
enum class Basis { Estimated, Measured };

/// "estimated" or "measured".
ATTNGEN_API std::string_view to_string(Basis basis);

/// What a sweep varies.
struct Candidate {
  TileConfig config;
  int split_k = kSplitAuto;  ///< The spec's own, unless that is auto.

  bool operator==(const Candidate&) const = default;
};

/// A winner, as the tuning file holds it.
struct TuningEntry {
  std::string gpu;  ///< The driver's name for the device, or for an estimate a product's name.
  Target target{};
  Spec spec;  ///< Resolved, without its scale.
  Candidate winner;
  Basis basis = Basis::Estimated;
  double time_us = 0;    ///< The mean over the workload's batches.
  std::string workload;  ///< In words.
};

/// $ATTNGEN_TUNING_FILE, or else tuning.json in the cache folder. Empty if either is "none".
ATTNGEN_API std::string tuning_file();

/// A sentence on where the entry comes from, as Artifact::config_reason has it.
ATTNGEN_API std::string describe(const TuningEntry& entry);

/// The tuning file's entries for the spec and target, measured ones first. Given a device's name,
/// only those for that model, of which get_kernel takes the first. A bad file or an illegal entry
/// costs a warning.
ATTNGEN_API std::vector<TuningEntry> find_tuning(const Spec& spec, Target target,
                                                 std::string_view device_name = {});

struct RequestLengths {
  int q_len = 0;
  int kv_len = 0;  ///< The queries' own keys included.

  bool operator==(const RequestLengths&) const = default;
};

/// The requests of one launch.
using Batch = std::vector<RequestLengths>;

/// A few batches that are typical of the spec's op.
ATTNGEN_API std::vector<Batch> default_workload(const Spec& spec);

/// What became of one candidate.
struct Trial {
  Candidate candidate;
  bool is_default = false;
  bool resumed = false;  ///< Taken from a sweep that was interrupted.
  std::string failure;   ///< Empty if it compiled, ran and was right. Otherwise it has no times.
  double time_us = 0;    ///< The mean of the next.
  std::vector<double> batch_times_us;
  EntryPoint resources;
};

struct TuneProgress {
  std::string_view stage;  ///< Such as "timing tiles". Each counts from 0 to its own total.
  int done = 0;
  int total = 0;
};

struct TuneOptions {
  std::vector<Batch> workload;  ///< Empty means default_workload.
  /// Gpu measures. Simulator estimates. Default obeys ATTNGEN_DEVICE, and without it measures if a
  /// GPU can run the target.
  Device device = Device::Default;
  int gpu_index = 0;  ///< Which of the visible GPUs measures.
  /// A target's or a product's name. By default the GPU's, else sm_90a.
  std::string target;
  /// How many legal tilings are tried, in the static model's order. 0 is 64 on a GPU, else 12.
  int most_tilings = 0;
  int jobs = 0;                       ///< Worker processes. 0 is one for each core.
  std::chrono::seconds timeout{300};  ///< For one candidate.
  std::string file;                   ///< In place of the tuning file that get_kernel reads.
  bool save = true;                   ///< If not, nothing is resumed either.
  /// Called on the caller's thread. To stop the sweep, throw: the next call resumes it.
  std::function<void(const TuneProgress&)> on_progress;
};

struct TuneResult {
  TuningEntry entry;
  /// The winner, then the others from the fastest on, then those that failed.
  std::vector<Trial> trials;
  int legal_tilings = 0;
  std::string why_estimated;  ///< Why no GPU was used, and whose figures the model took.
  std::string file;           ///< Where the entry went. Empty if it was not saved.
  std::string tile_table;     ///< The table of kernels.def that holds the target's defaults.
};

/// Sweeps op=decode or op=prefill in worker processes. Thread-safe, and
/// leaves the caller's GPU context alone. Throws if no candidate works, or the entry cannot be
/// saved.
ATTNGEN_API TuneResult tune(const Spec& spec, const TuneOptions& options = {});

}  // namespace attngen::jit
