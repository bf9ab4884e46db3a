// The tuning file on disk: where it is, and how many processes share it.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "attngen/tune.h"

namespace attngen::tuning {

/// As jit::find_tuning, but with illegal entries too. The spec is resolved and has no scale.
std::vector<jit::TuningEntry> read_entries(const Spec& spec, Target target,
                                           std::string_view device_name);

/// Throws now if save_entry would refuse the file later. Creates its folder.
void check_can_save(const std::filesystem::path& path);

/// False if the file keeps a measured entry in its place. Never writes over a file that it cannot
/// read, nor over what another process saves meanwhile.
bool save_entry(const std::filesystem::path& path, const jit::TuningEntry& entry);

/// How often this process has saved an entry for the spec, so that a memory of kernels can tell
/// when to look again. The spec is resolved and has no scale. Allocates nothing.
int times_saved(const Spec& spec);

}  // namespace attngen::tuning
