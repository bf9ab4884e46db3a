"""Side streams and graphs. PyTorch has neither on the simulator, where work runs in turn."""

from contextlib import contextmanager

import attngen.torch
import torch
from reference import ON_GPU, TorchTest, attend, ints, normal

PAGE, PAGES, BUSY_CYCLES = 16, 40, 100_000_000


def hold_up_current_stream():
    """Work that wrongly goes to another stream then overtakes what follows here."""
    if ON_GPU:
        torch.cuda._sleep(BUSY_CYCLES)


@contextmanager
def side_stream():
    """Gives one that is in order with the current stream at both ends, and not in between."""
    if not ON_GPU:
        yield None
        return
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    yield stream
    torch.cuda.current_stream().wait_stream(stream)


def captured(work):
    if not ON_GPU:
        return work
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return graph.replay


class Streams(TorchTest):
    def setUp(self):
        super().setUp()
        self.q, self.cache = normal(2, 8, 64), normal(2, 2 * PAGES, PAGE, 2, 64)
        self.out = torch.full_like(self.q, torch.nan)
        self.places = {
            "q_start": ints(0, 1, 2),
            "kv_len": ints(PAGE * PAGES, 3),
            "page_table": torch.randperm(2 * PAGES).int().view(2, PAGES),
        }

    def attend(self, q):
        attngen.attention(q, *self.cache, **self.places, out=self.out, max_q_len=1)

    def assert_right(self, out):
        for request, length in enumerate(self.places["kv_len"].tolist()):
            k, v = self.cache[:, self.places["page_table"][request].long()].flatten(1, 2)[
                :, :length
            ]
            self.assert_rows_close(out[request], attend(self.q[request, None], k, v)[0][0])

    def late_queries(self):
        q = torch.zeros_like(self.q)
        hold_up_current_stream()
        return q.copy_(self.q)

    def test_a_function_runs_on_the_current_stream(self):
        self.attend(-self.q)  # Compiling would outlast the hold-up.
        with side_stream() as stream, torch.cuda.stream(stream):
            self.attend(self.late_queries())
        self.assert_right(self.out)

    def test_a_stream_given_waits_for_the_current_one(self):
        kernel = attngen.get_kernel(op="decode", heads=8, kv_heads=2, head_dim=64, split_k=1)
        k, v = self.cache
        with side_stream() as stream:
            q = self.late_queries()
            kernel.launch(q=q, k=k, v=v, out=self.out, **self.places, stream=stream)
        self.assert_right(self.out)

    def test_a_graph_is_replayed_with_new_lengths(self):
        self.attend(self.q)
        replay = captured(lambda: self.attend(self.q))
        for lengths in ((1, PAGE * PAGES), (100, 17)):
            self.places["kv_len"].copy_(ints(*lengths))
            replay()
            self.assert_right(self.out)

    def test_a_compiled_step_appends_and_attends_in_a_graph(self):
        def step(q, new, slots, k, v, places):
            attngen.torch.append(*new, slots, k, v)
            return attngen.torch.attention(q, k, v, **places, max_q_len=1)

        torch._dynamo.reset()
        options = {"mode": "reduce-overhead"} if ON_GPU else {"backend": "aot_eager"}
        step = torch.compile(step, fullgraph=True, **options)
        k, v = (half.clone() for half in self.cache)
        for written in (k, v):
            torch._dynamo.mark_static_address(written)  # Or Inductor makes no graph.
        # The first call warms up, the second records, and the others replay.
        for length in range(30, 34):
            last, new = length - 1, normal(2, 2, 2, 64)
            self.places["kv_len"].fill_(length)
            slots = self.places["page_table"][:, last // PAGE].long() * PAGE + last % PAGE
            self.cache.flatten(1, 2)[:, slots] = new
            self.assert_right(step(self.q, new, slots, k, v, self.places))
