"""Dynamic FP8 scales, which the first batch after vLLM's warm-up sets."""

from __future__ import annotations

import functools
import weakref
from typing import Any

import torch
from vllm.utils.import_utils import resolve_obj_by_qualname

from .._serving import kernel_on

_WAITING, _ARMED = -1, 0
_waiting: weakref.WeakSet[Calibration] = weakref.WeakSet()


def is_asked_for(config: Any) -> bool:
    options = config.additional_config
    options = options.get("attngen", {}) if isinstance(options, dict) else {}
    if (
        not isinstance(options, dict)
        or options.keys() - {"calibrate"}
        or not isinstance(options.get("calibrate", False), bool)
    ):
        raise ValueError(
            f'attngen\'s additional config is {options}, but must be {{"calibrate": true}} or false'
        )
    if not options.get("calibrate"):
        return False
    cache_dtype = config.cache_config.cache_dtype
    if cache_dtype not in ("fp8", "fp8_e4m3", "fp8_e5m2"):
        raise ValueError(
            f"attngen calibrates only kv_cache_dtype=fp8, fp8_e4m3 or fp8_e5m2, not {cache_dtype}"
        )
    if config.kv_transfer_config is not None:
        raise ValueError(
            "attngen cannot calibrate with a KV connector, which does not carry the scales"
        )
    return True


@functools.cache
def _arm_after_warm_up(worker: Any) -> None:
    """vLLM warms up with requests that look real, and tells no back end when that is over."""
    warm_up = worker.compile_or_warm_up_model

    @functools.wraps(warm_up)
    def warm_up_and_arm(*arguments: Any, **keywords: Any) -> Any:
        result = warm_up(*arguments, **keywords)
        while _waiting:
            _waiting.pop().arm()
        return result

    worker.compile_or_warm_up_model = warm_up_and_arm


class Calibration:
    """Of one layer. It is launched with every append, and so is part of any graph."""

    def __init__(self, config: Any) -> None:
        self._state = torch.full((1,), _WAITING, dtype=torch.int32)
        self._serves = False
        _waiting.add(self)
        _arm_after_warm_up(resolve_obj_by_qualname(config.parallel_config.worker_cls))

    def prepare(self, device: Any, keys: dict[str, Any]) -> None:
        self._state = self._state.to(device)
        self._kernel = kernel_on(device, op="calibrate", **keys).bind(calibrated=self._state)

    def arm(self) -> None:
        self._serves = True
        self._state.fill_(_ARMED)

    def restart(self) -> None:
        """Loading weights resets the scales."""
        if self._serves:
            self.arm()

    def launch(self, **tensors: Any) -> None:
        self._kernel.launch(**tensors)
