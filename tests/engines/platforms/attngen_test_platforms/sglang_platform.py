"""CPU tensors on a platform for which SGLang asks for none of its compiled kernels."""

from sglang.srt.platforms.cpu import CpuDeviceMixin
from sglang.srt.platforms.device_mixin import PlatformEnum
from sglang.srt.platforms.interface import SRTPlatform

from . import interpreter

interpreter.mend()


class HostPlatform(CpuDeviceMixin, SRTPlatform):
    _enum = PlatformEnum.OOT

    def is_pin_memory_available(self, device=None):
        return False

    def init_backend(self):
        from sglang.kernels.ops.speculative import cache_locs, spec_tree
        from sglang.srt.layers.rotary_embedding import factory

        cache_locs._is_xpu = spec_tree._is_xpu = True  # Speculation then uses Triton's kernels.
        factory.get_rope_cpu = lambda *arguments: factory.get_rope(*arguments[:-1])

    def supports_speculative_algorithm(self, algorithm):
        return True

    def supports_speculative_draft_attention_backend(self, algorithm, backend):
        return backend == "attngen"

    def get_default_speculative_draft_attention_backend(self, algorithm):
        return "attngen"

    def get_default_attention_backend(self):
        return "attngen"
