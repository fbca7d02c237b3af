"""Shows what each cosine threshold of the memory does with the encoder.

Run `python training/memory/calibrate.py` after changing the encoder or a threshold.
"""

from pathlib import Path

import numpy as np

from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_models.encoder import encode


def main() -> None:
    lines = Path(__file__).with_name("examples.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    memories, questions, repeats, others = (encode(column) for column in zip(*rows, strict=True))
    foreign = ~np.eye(len(rows), dtype=bool)
    cosines = {
        "its question": (memories * questions).sum(axis=1),
        "another question": (memories @ questions.T)[foreign],
        "said again": (memories * repeats).sum(axis=1),
        "look-alike": (memories * others).sum(axis=1),
        "another memory": (memories @ memories.T)[foreign],
    }
    print(f"share of {len(rows)} examples at or above each threshold")
    print(f"{'':22}" + "".join(f"{kind:>18}" for kind in cosines))
    for name, threshold in Tuning():
        if name.endswith("_cosine"):
            shares = "".join(f"{np.mean(each >= threshold):18.2f}" for each in cosines.values())
            print(f"{name:16}{threshold:6.2f}{shares}")


if __name__ == "__main__":
    main()
