"""The forms of the verbs that orders are given with."""

from functools import lru_cache
from typing import NamedTuple

from novaberg_german.meaning.orders.lexicon import IRREGULAR, SENSES, SPELLING, WORDS
from novaberg_german.meaning.orders.words import keys_of, words_of
from novaberg_german.text.names import fold

DIRECTIONS = WORDS["inward"] | WORDS["outward"]
_PARTICLES = {particle for particle, _ in SENSES if particle} | DIRECTIONS | {"dran", "rauf"}


class Verb(NamedTuple):
    particle: str
    base: str

    @property
    def sense(self) -> str:
        """A verb that is not listed is taken for slang that moves something."""
        return SENSES.get(self) or SENSES.get(("", self.base), "put")

    @property
    def lemma(self) -> str:
        return SPELLING.get(self.particle, self.particle) + SPELLING.get(self.base, self.base)


def _stem(infinitive: str) -> str:
    return infinitive.removesuffix("n").removesuffix("e")


def _imperatives(infinitive: str) -> set[str]:
    stem = IRREGULAR.get(infinitive, [_stem(infinitive)])[0]
    return {stem, stem + "e"}


def _with_du(infinitive: str) -> set[str]:
    stem = _stem(infinitive)
    if infinitive in IRREGULAR:
        return {IRREGULAR[infinitive][1]}
    return {stem + ("t" if stem[-1] in "sz" else "est" if stem[-1] in "td" else "st")}


def particles_of(base: str) -> set[str]:
    own = {particle for particle, verb in SENSES if verb == base and particle}
    return own | DIRECTIONS if SENSES.get(("", base), "put") in ("put", "remove") else own


_BASES = sorted({base for _, base in SENSES})
_VERBS = [Verb(particle, base) for base in _BASES for particle in ("", *sorted(particles_of(base)))]
IMPERATIVES = {form: base for base in _BASES for form in _imperatives(base)}
WITH_DU = {form: base for base in _BASES for form in _with_du(base)}
INFINITIVES = {
    v.particle + zu + v.base: v for v in _VERBS for zu in ("", "zu") if v.particle or not zu
}
FINAL_WITH_DU = {v.particle + form: v for v in _VERBS for form in _with_du(v.base)}
"""As at the end of a subordinate clause: "dass du das einträgst"."""


def occurs(expression: str, text: str) -> bool:
    """Whether each word of `expression` is in `text`; a verb in any form, even split."""
    return all(_present(word, _keys(text)) for word in fold(expression).split())


@lru_cache(maxsize=16)
def _keys(text: str) -> frozenset[str]:
    """A compound also gives its head "liste", and "aufs" gives "auf"."""
    keys = keys_of(words_of(text)) | set(fold(text).split())
    fused = {word for word in ("auf", "in", "von") if keys & {word + "s", word[:-1] + "m"}}
    heads = {"liste" for key in keys if key.endswith(tuple(WORDS["list_heads"]))}
    return frozenset(keys | fused | heads)


def _present(word: str, keys: frozenset[str]) -> bool:
    if word in keys or not word.endswith("n"):
        return word in keys
    splits = [("", word), *((p, word[len(p) :]) for p in _PARTICLES if word.startswith(p))]
    for particle, base in splits:
        if len(base) < len("tun"):
            continue
        third = IRREGULAR[base][2] if base in IRREGULAR else _stem(base) + "t"
        forms = {base, third, *_imperatives(base), *_with_du(base)}
        joined = {particle + form for form in (*forms, "zu" + base, "ge" + third, "ge" + base)}
        if keys & joined or (particle in keys and keys & forms):
            return True
    return False
