"""Platforms on which vLLM and SGLang run with no GPU, when ATTNGEN_DEVICE is "sim"."""

import os

# The engines' own Triton kernels run in its interpreter, and nothing leaves this host.
VARIABLES = {
    "CUDA_VISIBLE_DEVICES": "",
    "DO_NOT_TRACK": "1",
    "GLOO_SOCKET_IFNAME": "lo",
    "SGLANG_HOST_IP": "127.0.0.1",
    "TORCHDYNAMO_DISABLE": "1",
    "TRITON_INTERPRET": "1",
    "VLLM_HOST_IP": "127.0.0.1",
    "VLLM_NO_USAGE_STATS": "1",
}


def _on_simulator(platform):
    if os.environ.get("ATTNGEN_DEVICE") != "sim":
        return None
    os.environ.update(VARIABLES)
    return f"{__name__}.{platform}"


def for_vllm():
    return _on_simulator("vllm_platform.HostPlatform")


def for_sglang():
    return _on_simulator("sglang_platform.HostPlatform")
