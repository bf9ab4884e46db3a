"""vLLM's GPU worker on the CPU, less its memory pools and profiling."""

import vllm.v1.worker.cpu.shm  # noqa: F401 - stand-ins for streams and events, which come first.

# isort: split
from contextlib import nullcontext

import torch
from vllm.utils.torch_utils import set_random_seed
from vllm.v1.worker.gpu.warmup import warmup_kernels
from vllm.v1.worker.gpu_worker import Worker, init_worker_distributed_environment
from vllm.v1.worker.worker_base import CompilationTimes

from . import interpreter, vllm_operators

interpreter.mend()
vllm_operators.install()


class HostWorker(Worker):
    def init_device(self):
        self.device = torch.device("cpu")
        init_worker_distributed_environment(
            self.vllm_config, self.rank, self.distributed_init_method, self.local_rank, "gloo"
        )
        set_random_seed(self.model_config.seed)
        self._init_workspace_and_model_runner()

    def _maybe_get_memory_pool_context(self, *args, **kwargs):
        return nullcontext()

    def determine_available_memory(self):
        return self.cache_config.kv_cache_memory_bytes

    def compile_or_warm_up_model(self):
        """vLLM's made-up requests take seconds here, and matter only to calibration."""
        if self.vllm_config.additional_config:
            warmup_kernels(self.model_runner, self.execute_model, self.sample_tokens)
        return CompilationTimes(language_model=0.0, encoder=0.0)
