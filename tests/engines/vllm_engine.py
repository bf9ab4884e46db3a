"""vLLM on the tests' platform."""

import contextlib
import os

os.environ.setdefault("VLLM_LOGGING_LEVEL", "WARNING")
os.environ["VLLM_ENABLE_V1_MULTIPROCESSING"] = "0"

import models
import vllm
from vllm.distributed import cleanup_dist_env_and_memory
from vllm.model_executor.models import registry

os.environ["VLLM_CACHE_ROOT"] = models.folder.name
# It reads each model's class in a process of its own, which takes longer than the test.
registry._run_in_subprocess = lambda function: function()


class Engine(contextlib.AbstractContextManager):
    def __init__(self, path, **options):
        self.path = path
        sizes = {"max_model_len": 128, "max_num_seqs": 4, "max_num_batched_tokens": models.CHUNK}
        cache = {"block_size": 16, "kv_cache_memory_bytes": 2**20}
        self.llm = vllm.LLM(
            path, attention_backend="ATTNGEN", skip_tokenizer_init=True, **sizes | cache | options
        )

    def __exit__(self, *_):
        self.llm.llm_engine.engine_core.shutdown()
        cleanup_dist_env_and_memory()

    @property
    def worker(self):
        return self.llm.llm_engine.model_executor.driver_worker.worker

    def error(self):
        self.llm.reset_prefix_cache()
        self.outputs = self.llm.generate(
            [{"prompt_token_ids": prompt} for prompt in models.PROMPTS],
            vllm.SamplingParams(
                temperature=0, max_tokens=models.NEW_TOKENS, logprobs=models.BEST, ignore_eos=True
            ),
            use_tqdm=False,
        )
        answers = [
            (
                new.token_ids,
                [{token: x.logprob for token, x in step.items()} for step in new.logprobs],
            )
            for new in (output.outputs[0] for output in self.outputs)
        ]
        return models.worst_error(self.path, answers)
