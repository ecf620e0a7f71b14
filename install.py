"""Installs Onoma into .venv: `python install.py [EXTRA]`. `make` runs this, and Windows users do.

A Python that is too old must get as far as being told so. Keep to what 3.6 can read.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 11)
CPU_INDEX = "https://download.pytorch.org/whl/cpu"

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Where a library has stopped making wheels for this system, its last wheel beats a compiler error.
INSTALL = ("-m", "pip", "install", "--prefer-binary", "--constraint", "constraints.txt")


def succeeds(*arguments: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else None
    command = [str(PYTHON), *arguments]
    return PYTHON.exists() and not subprocess.call(command, cwd=ROOT, stdout=output, stderr=output)


def make_environment() -> None:
    """One in which no install ever finished does not hold the user to the Python that made it."""
    if succeeds("-m", "pip", "show", "onoma", quietly=True):
        return
    if sys.version_info < OLDEST:
        sys.exit(
            f"Onoma needs Python {OLDEST[0]}.{OLDEST[1]} or later, and this is "
            f"{sys.version.split()[0]}. Name another, as in: make run PYTHON=python3.12"
        )
    is_ours = succeeds("-c", f"import sys; sys.exit(sys.version != {sys.version!r})", quietly=True)
    if not (is_ours and succeeds("-m", "pip", "--version", quietly=True)):
        venv.create(VENV, clear=not is_ours, symlinks=os.name != "nt", with_pip=True)


def choose_torch() -> None:
    """On Linux alone, the default index has the CUDA build, which is 2.7 GB larger."""
    if os.environ.get("ONOMA_DEVICE", "").startswith("cuda"):
        if succeeds("-c", "import torch; assert not torch.version.cuda", quietly=True):
            succeeds("-m", "pip", "uninstall", "--yes", "torch")
        return
    torch = (*INSTALL, "--no-deps", "torch")
    is_at_hand = succeeds(*torch, "--no-index", quietly=True)
    if not is_at_hand and not succeeds(*torch, "--index-url", CPU_INDEX, "--retries", "2"):
        print("PyTorch's CPU build is out of reach. Taking the default one, of 3 GB.", flush=True)


def main(extras: str = "") -> None:
    make_environment()
    if sys.platform == "linux":
        choose_torch()
    if not succeeds(*INSTALL, "--editable", f".[{extras}]" if extras else "."):
        sys.exit("Onoma is not installed. README.md names the systems and Pythons that it runs on.")


if __name__ == "__main__":
    main(",".join(sys.argv[1:]))
