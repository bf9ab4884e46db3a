"""Faults to plant in a back end's attention kernels. Each gives changes to a spec's keys."""

from unittest import mock

import attngen
from attngen import _serving


def planted(fault):
    def get_kernel(**keys):
        is_attention = keys["op"] in ("decode", "prefill")
        return attngen.get_kernel(**keys | (fault(keys) if is_attention else {}))

    return mock.patch.object(_serving, "get_kernel", get_kernel)


def no_new_kernels():
    return mock.patch.object(attngen._native, "Kernel", side_effect=AssertionError("it compiles"))


def wider_window(keys):
    return {"window": keys["window"] and keys["window"] + 1}


def no_cap(_):
    return {"softcap": None}


def weaker_sinks(_):
    """It changes no softmax that has no sink."""
    return {"score": "score + 1"}


def not_causal(_):
    return {"causal": False}


def causal_over_context(_):
    return {"causal": True}


def scale_halved(keys):
    return {"scale": keys["scale"] / 2}


def latent_scale_halved(keys):
    return scale_halved(keys) if keys.get("kv_format") == "mla" else {}


def drafts_see_ahead(keys):
    return {"causal": False} if keys.get("q_tokens", 1) > 1 else {}


def verified_drafts_see_other_branches(keys):
    is_verifying = keys.get("mask") and keys.get("q_tokens", 0) > 2
    return {"mask": f"({keys['mask']}) || kv_pos <= q_pos"} if is_verifying else {}
