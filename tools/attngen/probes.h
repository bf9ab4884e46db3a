// What `attngen doctor` runs: a small kernel of every schedule that some chip takes by default.
#pragma once

#include <string>
#include <vector>

#include "attngen/target.h"

namespace attngen::cli {

struct Probe {
  std::string name, spec;
};

inline std::vector<Probe> probes(Target target) {
  const std::string own_fp8 = target == Target::Gfx942 ? "e4m3fnuz" : "e4m3";
  const std::string decode = "op=decode heads=4 kv_heads=1 head_dim=128";
  const std::string prefill = "op=prefill heads=4 kv_heads=1 head_dim=128";
  return {{"decode", decode},
          {"decode-fp8", decode + " kv_dtype=" + own_fp8},
          {"decode-many-rows", decode + " q_tokens=16"},
          {"prefill", prefill},
          {"prefill-fp8", prefill + " kv_dtype=" + own_fp8},
          {"prefill-fp8-queries", prefill + " kv_dtype=" + own_fp8 + " q_dtype=" + own_fp8},
          {"prefill-wide", prefill + " head_dim=256"},
          {"prefill-narrow", prefill + " head_dim=64"},
          {"latent", "deepseek-v3-decode heads=16"},
          {"latent-many-heads", "deepseek-v3-decode heads=64"},
          {"sparse-packed", "deepseek-v32-decode heads=16"},
          {"sparse-packed-many-heads", "deepseek-v4-flash-decode q_dtype=e4m3"},
          {"append", "op=append heads=2 head_dim=128 kv_scale=token kv_dtype=" + own_fp8},
          {"calibrate", "op=calibrate heads=2 head_dim=128"},
          {"merge", "op=merge heads=2 head_dim=128 lse=true"}};
}

}  // namespace attngen::cli
