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
  std::string format = "ptx";
  std::optional<std::string> output;
};

struct RunOptions {
  std::string device = "auto";
  std::optional<std::string> inputs;
  std::optional<std::string> outputs;
  std::optional<std::string> save_inputs;
  std::optional<std::string> requests;
  std::string seed = "0";
  bool check = false;
  bool counters = false;
};

struct PrecompileOptions {
  std::vector<std::string> specs;
  std::vector<std::string> targets;
  std::optional<std::string> jobs;
  bool all_presets = false;
};

void list(bool json);
void emit(const KernelOptions& kernel, const EmitOptions& options);
void explain(const KernelOptions& kernel, bool json);
void run(const KernelOptions& kernel, const RunOptions& options, bool json);
void precompile(const PrecompileOptions& options, bool json);
void cache_list(bool json);
void cache_clear(bool json);
void cache_prune(const std::optional<std::string>& max_size, bool json);
void doctor(bool json);

}  // namespace attngen::cli
