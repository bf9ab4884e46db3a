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
          {"decode-nvfp4", decode + " kv_dtype=nvfp4"},
          {"decode-mxfp4", decode + " kv_dtype=mxfp4"},
          {"prefill-int8", prefill + " kv_dtype=int8 kv_scale=token kv_align=4"},
          {"sparse-two-formats",
           "deepseek-v4-flash-decode heads=16 kv_format=dsv41_fp8 extra_kv_format=dsv41_fp4"},
          {"index", "op=index heads=32 head_dim=128 kv_scale=token kv_dtype=" + own_fp8 +
                        " q_dtype=" + own_fp8},
          {"append-rope", "op=append heads=2 head_dim=128 kv_dtype=nvfp4 rope=neox"},
          {"append", "op=append heads=2 head_dim=128 kv_scale=token kv_dtype=" + own_fp8},
          {"calibrate", "op=calibrate heads=2 head_dim=128"},
          {"merge", "op=merge heads=2 head_dim=128 lse=true"}};
}

}  // namespace attngen::cli
