"""Building prompts: their text files, users' words as data, and the token budget."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import ceil

# Headings are bracketed words, and chat templates mark a change of speaker with <|...|> or [...].
_DEFUSED = str.maketrans("[]<>", "()‹›")
_TOKEN_RUN = re.compile(r"([A-Za-zÄÖÜäöüß]+)|[^ ]")
# Tokenizers that were trained mostly on English cut German this finely.
_BYTES_PER_TOKEN = 2.5


@cache
def load_prompt(package: str, name: str) -> str:
    """The text of the file `name` in `package`."""
    return files(package).joinpath(name).read_text("utf-8").strip()


def defuse(text: str) -> str:
    """`text` as one line that cannot open a block or change speaker."""
    return " ".join(text.split()).translate(_DEFUSED)


def quote(text: str) -> str:
    """`text` as one defused and quoted line that cannot close its quotes."""
    return json.dumps(defuse(text), ensure_ascii=False)


def estimate_tokens(text: str) -> int:
    """A count that errs high for German. Digits, signs and emojis cost a token per byte."""
    return sum(
        ceil(len(run[0].encode()) / (_BYTES_PER_TOKEN if run[1] else 1))
        for run in _TOKEN_RUN.finditer(text.encode(errors="replace").decode())
    )


@dataclass(frozen=True)
class Line:
    """A line of a prompt. The higher its priority, the longer it is kept."""

    text: str
    priority: float = 0


def fit(lines: Iterable[Line], budget: int) -> list[str]:
    """The texts that fit into `budget` tokens once joined by line breaks, in their given order.

    Room goes to the highest priority first, and among equals to the earlier line. A line that is
    too long for what is left is dropped whole, and shorter ones may still follow.
    """
    kept: dict[int, str] = {}
    for position, line in sorted(enumerate(lines), key=lambda entry: -entry[1].priority):
        cost = estimate_tokens(line.text + "\n")
        if cost <= budget:
            budget -= cost
            kept[position] = line.text
    return [kept[position] for position in sorted(kept)]
