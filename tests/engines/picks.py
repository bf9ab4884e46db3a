"""The keys that a sparse model's indexer picks.

Its scores are FP8's, so a near tie may fall the other way than in float32, and then changes the
logits by more than all rounding does. So the judge checks the engine's picks, and then takes them.
"""

import collections
import contextlib
import itertools
from unittest import mock

import torch
from attngen.vllm import indexer
from models import CONFIGS
from transformers.models.deepseek_v32 import modeling_deepseek_v32 as modeling

COUNT, PAGE = CONFIGS["deepseek_v32"][1]["index_topk"], 16


@contextlib.contextmanager
def shared_with_the_judge():
    """Gives how far each query's worst pick falls short of the best that was left out."""
    run, select = indexer.Scorer.run, modeling.select_indexer_tokens
    picks, shortfalls = collections.defaultdict(dict), []

    def record(scorer, cache, batch, q, k, weights, lists):
        run(scorer, cache, batch, q, k, weights, lists)
        spans = itertools.pairwise(batch.query_start_loc.tolist())
        for (begin, end), keys, pages in zip(spans, batch.seq_lens.tolist(), batch.block_table):
            for row in range(begin, end):
                if (position := keys - end + row) >= COUNT:
                    # No two prompts share that page.
                    picks[int(pages[COUNT // PAGE]), scorer][position] = lists[row].clone()

    def impose(scores, *arguments, **keywords):
        chosen = select(scores, *arguments, **keywords)
        if scores.shape[1] > COUNT:
            # The prompts differ in length, and the last new token was never a query.
            layer = next(at for at, own in picks.items() if max(own) == scores.shape[1] - 2)
            for position, keys in picks.pop(layer).items():
                seen = scores[0, position, : position + 1]
                left_out = seen[~torch.isin(torch.arange(len(seen)), keys)]
                assert len(left_out) == len(seen) - COUNT
                shortfalls.append(float((left_out.max() - seen[keys].min()) / seen.std()))
                chosen[0, position] = keys
        return chosen

    with (
        mock.patch.object(indexer.Scorer, "run", record),
        mock.patch.object(modeling, "select_indexer_tokens", impose),
    ):
        yield shortfalls
