// The command line's grammar, and its exit statuses.
#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <new>

#include "attngen/error.h"
#include "tools/attngen/commands.h"

namespace {

using namespace attngen::cli;

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

int fail(int status, std::string_view message) {
  std::cerr << "attngen: " << message << '\n';
  return status;
}

/// Unlike CLI11's own binding, this tells an empty value from an absent one.
CLI::Option* add_optional(CLI::App* command, const std::string& name, const std::string& value_name,
                          std::optional<std::string>& value, const std::string& help) {
  auto store = [&value](const std::string& text) { value = text; };
  return command->add_option_function<std::string>(name, store, help)->type_name(value_name);
}

CLI::App* with_spec_options(CLI::App* command, KernelOptions& options) {
  command->add_option("SPEC", options.spec, "[PRESET] key=value ... @FILE")->required();
  add_optional(command, "--target", "NAME", options.target,
               "A chip or product (default: the GPU at hand, else sm_90a)");
  return command;
}

CLI::App* with_kernel_options(CLI::App* command, KernelOptions& options) {
  with_spec_options(command, options);
  add_optional(
      command, "--config", "KEY=VALUE,...", options.config,
      "Change the tiling: query_tile, key_tile, warps, stages, warp_split=queries|keys|groups");
  return command;
}

void add_run_options(CLI::App* command, RunOptions& options) {
  command->add_option("--device", options.device, "auto (default), gpu or sim")->type_name("NAME");
  CLI::Option* inputs = add_optional(command, "--inputs", "FILE", options.inputs,
                                     "A safetensors file (default: a random batch)");
  add_optional(command, "--outputs", "FILE", options.outputs, "Write out and lse as safetensors");
  command->add_flag("--check", options.check, "Compare with the reference even when given files");
  command->add_flag("--counters", options.counters, "Report the simulator's counts of work");
  command->add_flag("--plan", options.plan,
                    "Make the plan in a call of its own, as an engine does");
  add_optional(command, "--requests", "Q:KV,...", options.requests,
               "The random batch's query tokens and keys; N*Q:KV repeats one")
      ->excludes(inputs);
  add_optional(command, "--shared-keys", "N", options.shared_keys,
               "With shared_prefix=true: the keys that those requests share")
      ->excludes(inputs);
  command->add_option("--seed", options.seed, "The random batch's seed (default: 0)")
      ->type_name("N")
      ->excludes(inputs);
  add_optional(command, "--save-inputs", "FILE", options.save_inputs, "Write the random batch")
      ->excludes(inputs);
}

void add_bench_options(CLI::App* command, BenchOptions& options) {
  command->add_option("--device", options.device, "auto (default), gpu or sim")->type_name("NAME");
  command
      ->add_option("--requests", options.workload.requests,
                   "A batch's query tokens and keys; N*Q:KV repeats one. Give it once a batch")
      ->type_name("Q:KV,...")
      ->allow_extra_args(false);
  CLI::Option* lengths =
      add_optional(command, "--lengths", "FILE", options.workload.lengths,
                   "A table of real requests: kv_len, and perhaps q_len and batch");
  add_optional(command, "--batch-size", "N", options.workload.batch_size,
               "Rows of that table in a batch (default: 32 for decode, 4 for prefill)")
      ->needs(lengths);
  add_optional(command, "--plot", "FILE", options.plot, "Write a bar chart as SVG");
}

void add_tune_options(CLI::App* command, TuneOptions& options) {
  add_bench_options(command, options);
  add_optional(command, "--tilings", "N|all", options.tilings,
               "How many to try (default: 64 on a GPU, else 12)");
  add_optional(command, "-j,--jobs", "N", options.jobs, "Workers (default: one for each core)");
  add_optional(command, "--timeout", "SECONDS", options.timeout, "For a candidate (default: 300)");
  CLI::Option* file = add_optional(command, "--file", "FILE", options.file,
                                   "The tuning file (default: the one that the library reads)");
  command->add_flag("--no-save", options.no_save, "Leave the tuning file alone")->excludes(file);
  add_optional(command, "--csv", "FILE", options.csv, "Write every candidate as CSV");
  add_optional(command, "--rows", "FILE", options.rows, "Write the best as rows of kernels.def");
}

void add_model_options(CLI::App* command, CLI::Option* path, ModelChoice& choice) {
  add_optional(command, "--layers", "FIRST:END", choice.layers,
               "A pipeline stage's layers, up to but not including END")
      ->needs(path);
  add_optional(command, "--tp,--tensor-parallel", "N", choice.tensor_parallel,
               "Give one rank's share of the heads")
      ->needs(path);
  add_optional(command, "--model-type", "NAME", choice.model_type,
               "Read the decoder as this family, whatever the file says")
      ->needs(path);
}

void add_precompile_options(CLI::App* command, PrecompileOptions& options) {
  command->add_option("SPEC", options.specs,
                      "Presets, quoted specs or @FILEs; with --model, keys to set in each layer");
  CLI::Option* all = command->add_flag("--all", options.all_presets, "Every preset");
  CLI::Option* model = add_optional(command, "--model", "CONFIG", options.model.path,
                                    "Every layer of a Hugging Face config.json");
  add_model_options(command, model->excludes(all), options.model);
  command
      ->add_option("--target", options.targets,
                   "Chips or products, or all (default: the GPU at hand, else sm_90a)")
      ->type_name("NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_optional(command, "-j,--jobs", "N", options.jobs, "Threads (default: one for each core)");
}

void add_cache_actions(CLI::App* command, std::optional<std::string>& max_size, bool& json) {
  auto add_action = [&](const std::string& name, const std::string& help) {
    CLI::App* action = command->add_subcommand(name, help);
    action->add_flag("--json", json, "Report as JSON");
    return action;
  };
  command->require_subcommand(1);
  add_action("list", "Show the cached kernels")->callback([&] { cache_list(json); });
  add_action("clear", "Remove them all")->callback([&] { cache_clear(json); });
  CLI::App* prune = add_action("prune", "Remove damaged entries, other builds' and the oldest");
  prune->callback([&] { cache_prune(max_size, json); });
  add_optional(prune, "--max-size", "SIZE", max_size, "Keep this much, such as 200M");
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Generates, explains and runs attention kernels.", "attngen");
  app.set_version_flag("--version", ATTNGEN_VERSION);
  app.require_subcommand(0, 1);

  bool json = false;
  KernelOptions kernel;
  EmitOptions emit_options;
  RunOptions run_options;
  auto add_report = [&](const std::string& name, const std::string& help) {
    CLI::App* command = app.add_subcommand(name, help);
    command->add_flag("--json", json, "Report as JSON");
    return command;
  };

  add_report("list", "Show the presets and targets")->callback([&] { list(json); });

  CLI::App* emit_command = app.add_subcommand("emit", "Print the code of a spec, or of FILE.mlir");
  with_kernel_options(emit_command, kernel)->callback([&] { emit(kernel, emit_options); });
  emit_command
      ->add_option("--format", emit_options.format,
                   "mlir, tile, llvm, ptx, isa or binary; by default ptx, or isa for AMD")
      ->type_name("NAME");
  add_optional(emit_command, "-o,--output", "FILE", emit_options.output,
               "Write here instead of to standard output");

  with_kernel_options(add_report("explain", "Show a kernel's schedule and resources"), kernel)
      ->callback([&] { explain(kernel, json); });

  CLI::App* run_command = add_report("run", "Launch a kernel on a file's tensors or random ones");
  with_kernel_options(run_command, kernel)->callback([&] { run(kernel, run_options, json); });
  add_run_options(run_command, run_options);

  BenchOptions bench_options;
  CLI::App* bench_command = add_report("bench", "Time a kernel, or with no GPU count its work");
  with_kernel_options(bench_command, kernel)->callback([&] { bench(kernel, bench_options, json); });
  add_bench_options(bench_command, bench_options);

  TuneOptions tune_options;
  CLI::App* tune_command = add_report("tune", "Find and save the best tiles and split for a GPU");
  with_spec_options(tune_command, kernel)->callback([&] { tune(kernel, tune_options, json); });
  add_tune_options(tune_command, tune_options);

  ModelChoice model_choice;
  CLI::App* model_command = add_report("model", "Show the spec of each layer of a model");
  model_command->callback([&] { model(model_choice, kernel.spec, json); });
  CLI::Option* config = add_optional(model_command, "CONFIG", "PATH", model_choice.path,
                                     "A Hugging Face config.json, or its folder");
  model_command->add_option("KEYS", kernel.spec, "Keys to set in each layer");
  add_model_options(model_command, config->required(), model_choice);

  PrecompileOptions precompile_options;
  CLI::App* precompile_command = add_report("precompile", "Fill the kernel cache, with no GPU");
  precompile_command->callback([&] { precompile(precompile_options, json); });
  add_precompile_options(precompile_command, precompile_options);

  std::optional<std::string> max_size;
  add_cache_actions(add_report("cache", "List, clear or prune the kernel cache"), max_size, json);

  std::optional<std::string> timeout;
  CLI::App* doctor_command = add_report("doctor", "Examine the machine, and try every schedule");
  add_optional(doctor_command, "--timeout", "SECONDS", timeout, "For a kernel (default: 60)");
  doctor_command->callback([&] { doctor(timeout, json); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (!chosen.empty()) {
      return fail(kBadInput,
                  error.what() + ("; see `attngen " + chosen[0]->get_name()) + " --help`");
    }
  }
  if (!app.get_subcommands().empty()) return 0;
  const std::string problem =
      argc > 1 ? "'" + std::string(argv[1]) + "' is not a command" : "a command is required";
  std::string names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names += (names.empty() ? "" : ", ") + command->get_name();
  }
  return fail(kBadInput, problem + "; the commands are " + names);
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file-size limit is an error we can clean up after.
  try {
    return parse_and_run(argc, argv);
  } catch (const attngen::InvalidArgument& error) {
    return fail(kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailure, "out of host memory");
  } catch (const std::exception& error) {
    return fail(kFailure, error.what());
  }
}
