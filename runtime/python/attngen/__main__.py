"""The `attngen` command."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    program = Path(__file__).parent / "bin" / "attngen"
    os.execv(program, ["attngen", *sys.argv[1:]])


if __name__ == "__main__":
    main()
