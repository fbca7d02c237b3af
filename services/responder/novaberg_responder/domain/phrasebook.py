"""Her wordings, and the choice among them: varied, but the same on a replay."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

from novaberg_contracts.relations import RELATIONS
from novaberg_responder.domain.draft import DraftRequest

NO_REPEAT = 5
CLOSE = 0.7
_FALLBACKS = {"jugendlich": ("locker",)}


@cache
def table(name: str) -> dict[str, Any]:
    """The file of that name in `wording/`."""
    path = files("novaberg_responder.domain") / "wording" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8"))


RELATION_WORDS = {name: relation.wording for name, relation in RELATIONS.items()}
VERBS: dict[str, list[str]] = table("grammar")["verben"] | {
    verb: forms for row in RELATION_WORDS.values() for verb, forms in row.get("verben", {}).items()
}


def entry(key: str) -> Any:
    """What stands under `file.table.key`."""
    name, *path = key.split(".")
    found = table(name)
    for step in path:
        found = found[step]
    return found


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Voice:
    """Words one reply. An entry is a text, a list of variants, or such lists by register."""

    def __init__(self, request: DraftRequest) -> None:
        self.briefing, self.now = request.briefing, request.now
        self.is_english = request.is_english
        self.has_just_sympathised = request.has_just_sympathised
        self.used: list[str] = []
        self._recent = request.recent
        self._seed = request.turn + crc32((request.briefing.text or "").encode(errors="replace"))
        self.stil = stil = request.stil
        close = ("nah",) if request.briefing.nova.raum.naehe >= CLOSE else ()
        own = (stil, *_FALLBACKS.get(stil, ()))
        self._registers = (*close, *own, "alle") if stil == "locker" else (*own, *close, "alle")

    def say(self, key: str, **values: object) -> str:
        template = self._choose(self._pools(self._in_english(key) or entry(key)))
        self.used += _marks(template)
        # A whole sentence after a colon starts with a capital.
        if "satz" in values and ": {satz}" in template:
            values["satz"] = capitalised(str(values["satz"]))
        # The stop of an ordinal or an abbreviation also ends the sentence.
        for name, value in values.items():
            if str(value).endswith("."):
                template = template.replace(f"{{{name}}}.", f"{{{name}}}")
        return capitalised(" ".join(template.format(**values).split()))

    def is_fresh(self, key: str) -> bool:
        """Whether no variant of it was said lately."""
        pools = self._pools(entry(key))
        return all(self._age(variant) >= NO_REPEAT for pool in pools for variant in pool)

    def has_spare(self, key: str) -> bool:
        """Whether some variant of it was not said lately."""
        return self._age(self._choose(self._pools(entry(key)))) >= NO_REPEAT

    def _in_english(self, key: str) -> Any:
        """`english.toml` repeats the keys of what code says in either language."""
        try:
            return entry(f"english.{key}") if self.is_english else None
        except KeyError:
            return None

    def _pools(self, found: Any) -> list[Sequence[str]]:
        if isinstance(found, dict):
            return [found[register] for register in self._registers if register in found]
        return [[found] if isinstance(found, str) else found]

    def _choose(self, pools: list[Sequence[str]]) -> str:
        """The longest unused variant of the first register that has one to spare."""
        best = []
        for pool in pools:
            start = self._seed % len(pool)
            best.append(max([*pool[start:], *pool[:start]], key=self._age))
        return next((v for v in best if self._age(v) >= NO_REPEAT), max(best, key=self._age))

    def _age(self, template: str) -> int:
        return min(-1 if m in self.used else self._recent.age(m) for m in _marks(template))


def _marks(template: str) -> list[str]:
    """One for each sentence, since variants of different entries share sentences."""
    sentences = re.split(r"[.!?] ", template.rstrip(".!?"))
    return [f"{crc32(sentence.encode()):08x}" for sentence in sentences]
