// The subcommands, with their options as typed. Each throws on an error.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace attngen::cli {

struct KernelOptions {
  std::vector<std::string> spec;
  std::optional<std::string> target;
  std::optional<std::string> config;
};

struct EmitOptions {
  std::optional<std::string> format;  ///< By default the target's assembly.
  std::optional<std::string> output;
};

struct RunOptions {
  std::string device = "auto";
  std::optional<std::string> inputs;
  std::optional<std::string> outputs;
  std::optional<std::string> save_inputs;
  std::optional<std::string> requests;
  std::optional<std::string> shared_keys;
  std::string seed = "0";
  bool check = false;
  bool counters = false;
  bool plan = false;
};

struct ModelChoice {
  std::optional<std::string> path;
  std::optional<std::string> layers;
  std::optional<std::string> tensor_parallel;
  std::optional<std::string> model_type;
};

struct PrecompileOptions {
  ModelChoice model;
  std::vector<std::string> specs;
  std::vector<std::string> targets;
  std::optional<std::string> jobs;
  bool all_presets = false;
};

struct WorkloadOptions {
  std::vector<std::string> requests;  ///< A batch each.
  std::optional<std::string> lengths;
  std::optional<std::string> batch_size;
};

struct BenchOptions {
  WorkloadOptions workload;
  std::string device = "auto";
  std::optional<std::string> plot;
};

struct TuneOptions : BenchOptions {
  std::optional<std::string> tilings;
  std::optional<std::string> jobs;
  std::optional<std::string> timeout;
  std::optional<std::string> file;
  bool no_save = false;
  std::optional<std::string> csv;
  std::optional<std::string> rows;
};

void list(bool json);
void emit(const KernelOptions& kernel, const EmitOptions& options);
void explain(const KernelOptions& kernel, bool json);
void run(const KernelOptions& kernel, const RunOptions& options, bool json);
void bench(const KernelOptions& kernel, const BenchOptions& options, bool json);
void tune(const KernelOptions& kernel, const TuneOptions& options, bool json);
void model(const ModelChoice& choice, const std::vector<std::string>& words, bool json);
void precompile(const PrecompileOptions& options, bool json);
void cache_list(bool json);
void cache_clear(bool json);
void cache_prune(const std::optional<std::string>& max_size, bool json);
void doctor(const std::optional<std::string>& timeout, bool json);

}  // namespace attngen::cli
