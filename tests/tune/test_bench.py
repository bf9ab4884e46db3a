"""`attngen bench`, the lengths file, and the counting of tools/bench."""

import os
import unittest
from xml.etree import ElementTree

from inner_loops import figure
from test_cli import CliTest

SPEC = "op=decode heads=2 head_dim=16 split_k=1"
PREFILL = "op=prefill heads=1 head_dim=16"


class Bench(CliTest):
    def test_without_a_gpu_it_counts_and_gives_no_time(self) -> None:
        report = self.report(f"bench {SPEC} --requests 3*1:1000 --requests 1:9000000")
        self.assertFalse(report["timed"])
        self.assertIn("counts and not times", report["note"])
        small, large = report["batches"]
        self.assertEqual(small["least_bytes"], 3 * (1000 + 1) * 2 * (16 + 16) * 2)
        self.assertEqual(small["least_flops"], 3 * 1000 * 2 * 2 * (16 + 16))
        self.assertEqual(small["counts"]["global_written_bytes"], 3 * 2 * 16 * 2)
        self.assertEqual(set(large), {"requests", "least_bytes", "least_flops", "ceiling"})
        self.assertEqual([key for key in small if key.endswith(("_us", "_per_s"))], [])

    def test_it_shows_and_draws_the_balance(self) -> None:
        command = "bench op=decode heads=2 head_dim=16 --requests 1:9 --requests 200*1:300"
        lone, full = (b["counts"] for b in self.report(f"{command} --plot sms.svg")["batches"])
        self.assertGreater(lone["balance"], 20)
        self.assertLess(full["balance"], 1.5)
        words = "".join(ElementTree.parse(self.folder / "sms.svg").getroot().itertext())
        self.assertIn("200*1:300", words)
        self.assertIn("attngen_decode_combine: at most", words)
        self.assert_refused(f"{command} --plot missing/sms.svg", "missing")

    def test_only_visible_pairs_count(self) -> None:
        (batch,) = self.report(f"bench {PREFILL} window=3 sink_tokens=1 --requests 6:6")["batches"]
        self.assertEqual(batch["least_flops"], (1 + 2 + 3 + 4 + 4 + 4) * 2 * (16 + 16))

    def test_rates_follow_from_the_clock_on_cold_buffers(self) -> None:
        self.environment["ATTNGEN_CUDA_DRIVER"] = os.environ["MOCK_GPU"]
        command = f"bench {SPEC} --requests 1:100 --config warps=2"
        (batch,) = self.report(command)["batches"]
        self.assertAlmostEqual(batch["time_us"], 64, 3)
        self.assertAlmostEqual(batch["tb_per_s"] * 1e6, batch["least_bytes"] / 64, 2)
        self.assertAlmostEqual(batch["tflop_per_s"] * 1e6, batch["least_flops"] / 64, 2)
        self.assertAlmostEqual(batch["share_of_ceiling"] * 3.35 / batch["tb_per_s"], 1)
        self.environment["MOCK_GPU_NAME"] = "NVIDIA H100 PCIe"
        self.assertIsNone(self.report(command)["batches"][0]["share_of_ceiling"])
        victim = self.report(f"explain {SPEC}")["entry_points"][0]["shared_bytes"]
        self.environment.update(MOCK_GPU_FAULT="skip", MOCK_GPU_VICTIM=str(victim))
        self.assert_refused(f"bench {SPEC} --requests 1:9", "is wrong", status=1)

    def test_refusals(self) -> None:
        self.assert_refused("bench op=merge heads=2 head_dim=16", "decode, prefill or index")
        self.assert_refused(f"bench {SPEC} --requests 1:0", "both a query and a key")
        self.assert_refused(f"bench {SPEC} --device gpu", "no-driver.so", status=1)


class Lengths(CliTest):
    def batches(self, text: str, spec: str = SPEC, options: str = "") -> list[str]:
        (self.folder / "lengths.csv").write_bytes(text.encode())
        report = self.report(f"bench {spec} --lengths lengths.csv {options}")
        return [batch["requests"] for batch in report["batches"]]

    def test_a_bare_list_is_cut_into_batches(self) -> None:
        self.assertEqual(self.batches("5\n5\n7", options="--batch-size 2"), ["2*1:5", "1:7"])
        self.assertEqual(self.batches("# prompts\r\n5\r\n\r\n7\r\n", PREFILL), ["5:5,7:7"])

    def test_a_table_as_a_spreadsheet_saves_it(self) -> None:
        header = "\ufeffTrace;;;\r\nprompt;Batch;Q-Len;KV len\r\n"
        text = header + '"a;""b\nc";x;2;9.0\r\n;y; 1 ;"4"\r\n;x;3;3\r\n;;;\r\n'
        self.assertEqual(self.batches(text, PREFILL), ["2:9,3:3", "1:4"])
        self.assertEqual(self.batches("q_len   kv_len\n  2   9\n", PREFILL), ["2:9"])

    def test_many_batches_are_sampled_evenly(self) -> None:
        text = "\n".join(map(str, range(80, 0, -1)))
        expected = [f"1:{keys}" for keys in range(6, 80, 10)]
        self.assertEqual(self.batches(text, options="--batch-size 1"), expected)

    def test_refusals_name_the_line(self) -> None:
        for text, message in {
            "": "no requests",
            "length\n5": "a column named kv_len",
            "5\n1,024": "line 2 has 2 cells",
            "kv_len\n4.000": "kv_len on line 2 is '4.000'",
            "kv_len,q_len\n5,": "q_len on line 2 is ''",
            "kv_len,q_len\n5,2": "q_tokens=1",
            "kv_len,kv_len\n5,2": "twice",
            'kv_len\n5\n"6': "line 3 has an open quote",
        }.items():
            (self.folder / "lengths.csv").write_text(text)
            self.assert_refused(f"bench {SPEC} --lengths lengths.csv", message)


class InnerLoops(unittest.TestCase):
    def test_amdgcn_takes_the_short_way_past_a_side_block(self) -> None:
        code = """
0000000000001000 <kernel>:
\ts_mov_b32 s0, 0
0000000000001004 <L0>:
\tbuffer_load_dwordx4 v[0:3], v4, s[0:3], 0 offen // 000000001004: E05C1000
\tglobal_load_dword v5, v6, s[4:5]
\ts_cbranch_vccz L1
\tv_mul_f32_e32 v7, v7, v8
0000000000001020 <L1>:
\tv_mfma_f32_32x32x8_bf16 v[16:31], v[0:1], v[2:3], v[16:31]
\ts_cbranch_scc1 L0
\ts_endpgm
"""
        self.assertEqual(figure(code, "decode", "gfx942"), "5")
        self.assertEqual(
            figure(code, "prefill", "gfx942"), str(5 * 4 * 128**3 // (2 * 32 * 32 * 8))
        )

    def test_sass_counts_per_kib_and_marks_spills(self) -> None:
        code = """
.text.kernel:
        /*0000*/ STL [R1], R2 ;
.L_x_0:
        /*0010*/ LDGSTS.E.BYPASS.128 [R3], [R4.64] ;
        /*0020*/ HMMA.16816.F32.BF16 R8, R12, R16, R8 ;
        /*0030*/ @P0 BRA `(.L_x_0) ;
        /*0040*/ EXIT ;
"""
        self.assertEqual(figure(code, "decode", "sm_80"), "6*")


if __name__ == "__main__":
    unittest.main()
