// What a sweep asks of attngen-tune-worker, and what comes back. Each is one line of text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/tune.h"

namespace attngen::tuning {

enum class Task {
  Probe,     ///< Name the GPU, if it can run the target.
  Compile,   ///< Fill the disk cache.
  Simulate,  ///< Compile, and check on the simulator.
  Measure,   ///< Check on the GPU, and time each batch.
};

struct Job {
  Task task{};
  std::optional<Target> target;
  Spec spec;  ///< With the candidate's split_k.
  jit::TileConfig config;
  int gpu_index = 0;
  std::vector<jit::Batch> workload;
};

struct Reply {
  std::string failure;
  jit::EntryPoint resources;
  std::vector<double> times_us;
  std::string gpu;
  Target target{};
  int sm_count = 0;
};

/// Without a line end.
std::string encode(const Job& job);
std::string encode(const Reply& reply);

/// These throw Error on any other text, and on that of another version of attngen.
Job decode_job(std::string_view line);
Reply decode_reply(std::string_view line);

}  // namespace attngen::tuning
