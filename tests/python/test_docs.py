"""Runs the Python examples of the README and the manual, each page from top to bottom."""

import re
import tempfile
from contextlib import chdir
from pathlib import Path

import transformers
from reference import TorchTest
from test_transformers import small_model

ROOT = Path(__file__).resolve().parents[2]
PRETRAINED = "HuggingFaceTB/SmolLM2-135M-Instruct"


def save_stand_in(folder):
    """A folder of a model's name comes before the hub, so nothing is downloaded."""
    small_model("mistral").save_pretrained(folder)
    letters = "".join(map(chr, range(33, 127))) + "Ġ"
    transformers.GPT2Tokenizer(
        vocab={letter: index for index, letter in enumerate(letters)}, merges=[]
    ).save_pretrained(folder)


class Examples(TorchTest):
    def test_every_page(self):
        pages_run = []
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            save_stand_in(PRETRAINED)
            for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
                text, names = page.read_text(encoding="utf-8"), {}
                for block in re.finditer(r"^```python\n(.*?)^```", text, re.M | re.S):
                    # As the manual tells readers who have no GPU. Inductor takes too long to start.
                    code = block[1].replace('"cuda"', '"cpu"')
                    code = code.replace("fullgraph=True", 'fullgraph=True, backend="aot_eager"')
                    lines_before = "\n" * text.count("\n", 0, block.start(1))
                    exec(compile(lines_before + code, page, "exec"), names)
                    pages_run.append(page.name)
        self.assertIn("python.md", pages_run)
