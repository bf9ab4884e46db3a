"""Who is timed on which workload. Nothing here needs PyTorch; contenders.py makes the calls."""

from __future__ import annotations

from workloads import Workload

OURS = "attngen-python"
BUILT_ON_THE_HOST = ("xqa", "flashinfer-fa2", "flashinfer-fa3")
TITLES = {
    "fa3": "FlashAttention-3",
    "flashmla": "FlashMLA",
    "xqa": "XQA",
    "flashinfer-fa2": "FlashInfer, FA2",
    "flashinfer-fa3": "FlashInfer, FA3",
    "vllm-triton": "vLLM's Triton",
    "sdpa-cudnn": "PyTorch, cuDNN",
    "sdpa-flash": "PyTorch, FA2",
}


def entrants(workload: Workload) -> list[str]:
    if workload.appends or workload.more_keys:
        return []
    plain, softcap = not workload.is_latent, workload.softcap > 0
    # Each further shape would cost FlashInfer minutes of compiling.
    usual = plain and workload.head_dim == 128 and not softcap and not workload.window
    sdpa = plain and not softcap and not workload.fp8
    takes = {
        "fa3": not workload.sparse and not (plain and workload.head_dim > 256),
        "flashmla": workload.is_latent and not workload.fp8,
        "xqa": plain and workload.is_decode and not softcap,
        "flashinfer-fa2": usual and not workload.fp8_queries,
        "flashinfer-fa3": usual and not workload.is_decode and not workload.fp8,
        "vllm-triton": plain,
        "sdpa-cudnn": sdpa,
        "sdpa-flash": sdpa and not workload.window,
    }
    return [OURS, *(name for name in TITLES if takes[name])]
