"""CPU tensors under vLLM's GPU model runner."""

import psutil
import torch
from vllm.platforms.interface import DeviceCapability, Platform, PlatformEnum

CACHE_BYTES = 2**26


class HostPlatform(Platform):
    _enum = PlatformEnum.OOT  # Every layer then takes its plain PyTorch path.
    device_name = device_type = "cpu"
    dispatch_key = "CPU"
    dist_backend = "gloo"

    import_kernels = classmethod(lambda cls: None)
    get_device_name = classmethod(lambda cls, device_id=0: "cpu")
    get_device_total_memory = classmethod(lambda cls, device_id=0: psutil.virtual_memory().total)
    get_current_memory_usage = classmethod(lambda cls, device=None: 0)
    set_device = classmethod(lambda cls, device: None)
    manual_seed_all = classmethod(lambda cls, seed: None)
    inference_mode = classmethod(lambda cls: torch.no_grad())
    is_pin_memory_available = classmethod(lambda cls: False)
    opaque_attention_op = classmethod(lambda cls: True)
    support_hybrid_kv_cache = classmethod(lambda cls: True)
    check_runner_kv_caches_multi_layer = classmethod(lambda cls: None)
    num_compute_units = classmethod(lambda cls, device_id=0: 1)

    @classmethod
    def check_and_update_config(cls, config):
        from vllm.config import CompilationMode, CUDAGraphMode

        config.parallel_config.worker_cls = f"{__package__}.vllm_worker.HostWorker"
        config.parallel_config.disable_custom_all_reduce = True
        config.scheduler_config.async_scheduling = False
        config.compilation_config.mode = CompilationMode.NONE
        config.compilation_config.cudagraph_mode = CUDAGraphMode.NONE
        config.kernel_config.enable_jit_warmup = False
        if config.model_config is not None:
            config.model_config.enforce_eager = True
        if config.cache_config.kv_cache_memory_bytes is None:
            config.cache_config.kv_cache_memory_bytes = CACHE_BYTES

    @classmethod
    def get_attn_backend_cls(cls, selected_backend, attn_selector_config, num_heads=None):
        """As the CUDA platform does for a back end that was chosen, but attngen is the default."""
        from vllm.v1.attention.backends.registry import AttentionBackendEnum

        selected_backend = selected_backend or AttentionBackendEnum["ATTNGEN"]
        backend = selected_backend.get_class()
        reasons = backend.validate_configuration(
            device_capability=DeviceCapability(9, 0), **attn_selector_config._asdict()
        )
        if reasons:
            raise ValueError(f"{selected_backend} is not valid for this configuration: {reasons}")
        return ".".join(backend.full_cls_name())
