"""Run a script from the project's root, without naming its folder: python -m scripts.soak"""

from pathlib import Path

__path__ += [
    str(Path(__file__).with_name(folder))
    for folder in ("benchmarks", "pictures", "proofs", "tools")
]
