"""SGLang on the tests' platform. Its processes are forked, as each would take 20 s to import it."""

# ruff: noqa: E402 - the engine reads its environment as it is imported.
import contextlib
import functools
import multiprocessing
import os
import signal
from unittest import mock

import attngen_test_platforms

attngen_test_platforms.for_sglang()

import faults
import models
import sglang
from attngen.sglang.backend import Backend
from attngen.sglang.layer import Layer
from sglang.srt.entrypoints import engine  # noqa: F401
from sglang.srt.models import registry  # noqa: F401 - it imports every model.

multiprocessing.set_start_method("fork")
multiprocessing.set_start_method = lambda *_, **__: None
SECONDS = 600
layers = []
wanted_fault = multiprocessing.Array("c", 64)  # Shared with the scheduler's process.
planted_fault = None


def note_layer(layer, *arguments, make=Layer.__init__):
    make(layer, *arguments)
    layers.append(functools.partial(make, layer, *arguments))


def plant_and_prepare(backend, batch, prepare=Backend._prepare):
    global planted_fault
    if wanted_fault.value not in (b"", planted_fault):
        planted_fault = wanted_fault.value
        with faults.planted(getattr(faults, planted_fault.decode())):
            for make_again in layers:
                make_again()
    return prepare(backend, batch)


def attend_without_compiling(*arguments, attend=Backend.forward, **keywords):
    with faults.no_new_kernels():
        return attend(*arguments, **keywords)


Layer.__init__, Backend._prepare = note_layer, plant_and_prepare
Backend.forward = attend_without_compiling


def as_if_replayed(backend, batch, eager=Backend.init_forward_metadata):
    """A graph keeps the addresses and bounds of its capture, and each replay only refills them."""
    if batch.forward_mode.is_extend_without_speculative():
        return eager(backend, batch)
    if not hasattr(backend, "graphs"):
        backend.graphs = {}
        backend.init_cuda_graph_state(8, 64)
    shape = batch.forward_mode, batch.batch_size
    backend.init_forward_metadata_out_graph(batch, in_capture=shape not in backend.graphs)
    backend.forward_metadata = backend.graphs.setdefault(shape, backend.forward_metadata)
    backend.init_forward_metadata_in_graph(batch)


def through_graph_hooks():
    return mock.patch.object(Backend, "init_forward_metadata", as_if_replayed)


def in_child(test):
    """SGLang sets its options once in a process."""

    @functools.wraps(test)
    def run(self):
        wanted_fault.value = b""
        child = multiprocessing.Process(target=lambda: (os.setpgrp(), test(self)))
        child.start()
        child.join(SECONDS)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        self.assertEqual(child.exitcode, 0)

    return run


class Engine(contextlib.AbstractContextManager):
    def __init__(self, path, **options):
        self.path = path
        self.engine = sglang.Engine(
            model_path=path,
            attention_backend="attngen",
            device="cpu",
            dtype="bfloat16",
            host="127.0.0.1",
            skip_tokenizer_init=True,
            max_total_tokens=1024,
            max_running_requests=4,
            context_length=128,
            chunked_prefill_size=models.CHUNK,
            disable_overlap_schedule=True,
            grammar_backend="none",
            sampling_backend="pytorch",
            **options,
        )

    def __exit__(self, *_):
        self.engine.shutdown()

    def error(self, fault=None):
        wanted_fault.value = b"" if fault is None else fault.__name__.encode()
        self.engine.flush_cache()
        outputs = self.engine.generate(
            input_ids=models.PROMPTS,
            sampling_params={
                "temperature": 0,
                "max_new_tokens": models.NEW_TOKENS,
                "ignore_eos": True,
            },
            return_logprob=True,
            top_logprobs_num=models.BEST,
        )
        self.facts = [output["meta_info"] for output in outputs]
        answers = [
            (
                output["output_ids"],
                [{token: x for x, token, _ in step} for step in facts["output_top_logprobs"]],
            )
            for output, facts in zip(outputs, self.facts)
        ]
        return models.worst_error(self.path, answers)
