"""Verb forms: listed if irregular, otherwise derived by rule and attested by the vocabulary."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from novaberg_german.syntax.lexicon import PARTICLES, table
from novaberg_german.syntax.model import load_parser

_VERBS = table("verbs")
MODALS = frozenset(_VERBS["modals"].split())
AUXILIARIES = frozenset({"sein", "haben", "werden"})
NEED_COMPLEMENT = frozenset(_VERBS["need_complement"].split())
SELF_REPORTS = frozenset(_VERBS["self_reports"].split())
BRIDGES = frozenset(_VERBS["bridges"].split())
BARE_OBJECTS = frozenset(_VERBS["bare_objects"].split())
WITH_SEIN = tuple(_VERBS["with_sein"].split())
_INSEPARABLE = tuple(_VERBS["inseparable"].split())
_COMMON = SELF_REPORTS | {*_VERBS["common"].split(), *_VERBS["strong"], *_VERBS["irregular"]}

_COMMON |= set(_VERBS["rare"].split())
_RAREST_VERB = 200_000

Series = Literal["present", "past", "subjunctive"]


@dataclass(frozen=True)
class VerbForm:
    lemma: str
    roles: str
    """1, 2, 3, p: the person; i: imperative; n: infinitive; z: with "zu"; d: participle."""
    series: Series = "present"
    common: bool = False
    participle_of: str | None = None
    """Where it is also another verb's participle: "gehört"."""

    def can_be(self, roles: str) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def finite(self) -> bool:
        return self.can_be("123pi")


def _stem(lemma: str) -> str:
    return lemma.removesuffix("en") if lemma.endswith("en") else lemma.removesuffix("n")


def _with_t(stem: str) -> str:
    needs_e = stem.endswith(("t", "d", "chn", "gn", "ffn", "tm", "dm"))
    return stem + ("et" if needs_e else "t")


def _second_person(third: str) -> str:
    return third if third.endswith(("st", "ßt", "zt")) else third[:-1] + "st"


def _present(lemma: str, third: str) -> Iterator[tuple[str, VerbForm]]:
    stem = _stem(lemma)
    for first in (stem, stem + "e", *([stem[:-2] + "le"] if stem.endswith("el") else [])):
        yield first, VerbForm(lemma, "1i")
    yield third, VerbForm(lemma, "3")
    yield _second_person(third), VerbForm(lemma, "2")
    yield lemma, VerbForm(lemma, "pn")
    if "i" in third and "i" not in stem:
        yield third[:-1], VerbForm(lemma, "i")


def _past(lemma: str, base: str, series: Series) -> Iterator[tuple[str, VerbForm]]:
    yield base, VerbForm(lemma, "13", series)
    yield base + "st", VerbForm(lemma, "2", series)
    yield base.removesuffix("e") + "en", VerbForm(lemma, "p", series)


def _weak(lemma: str) -> Iterator[tuple[str, VerbForm]]:
    third = _with_t(_stem(lemma))
    yield from _present(lemma, third)
    yield from _past(lemma, third + "e", "past")
    unstressed = lemma.endswith("ieren") or (lemma.startswith(_INSEPARABLE) and len(lemma) > 6)
    yield (third if unstressed else "ge" + third), VerbForm(lemma, "d")


def _listed_forms() -> Iterator[tuple[str, VerbForm]]:
    for lemma, parts in _VERBS["strong"].items():
        third, past, participle, *subjunctive = parts.split()
        yield from _present(lemma, third)
        yield from _past(lemma, past, "past")
        yield participle, VerbForm(lemma, "d")
        for base in subjunctive:
            yield from list(_past(lemma, base, "subjunctive"))[:2]
    yield "backt", VerbForm("backen", "3")
    for lemma, paradigm in _VERBS["irregular"].items():
        yield from ((word, VerbForm(lemma, roles)) for word, roles in paradigm["present"].items())
        for series in ("past", "subjunctive"):
            if series in paradigm:
                yield from _past(lemma, paradigm[series], series)
    for lemma in sorted(_COMMON - {*_VERBS["strong"], *_VERBS["irregular"]}):
        if not lemma.endswith(tuple(_VERBS["strong"])):
            yield from _weak(lemma)


def _merged(forms: Iterator[tuple[str, VerbForm]]) -> dict[str, VerbForm]:
    merged: dict[str, VerbForm] = {}
    for word, form in forms:
        known = merged.setdefault(word, form)
        if known.lemma == form.lemma and form.roles not in known.roles:
            merged[word] = replace(known, roles=known.roles + form.roles)
        elif known.lemma != form.lemma and form.roles == "d":
            merged[word] = replace(known, roles=known.roles + "d", participle_of=form.lemma)
    return merged


LISTED = {word: replace(form, common=True) for word, form in _merged(_listed_forms()).items()}
LISTED |= {word.replace("ß", "ss"): form for word, form in LISTED.items() if "ß" in word}
LISTED |= {word.replace("ß", "s"): LISTED[word] for word in LISTED if word.startswith("heiß")}


def _regular(word: str) -> VerbForm | None:
    model = load_parser()
    for body in dict.fromkeys((word.removeprefix("ge"), word)):
        for ending in ("", "e", "t", "et", "st", "est", "en", "n", "te", "ete", "ten", "eten"):
            stem = body.removesuffix(ending)
            if len(stem) < 3 or not body.endswith(ending):
                continue
            lemma = stem + ("n" if stem.endswith(("el", "er")) and stem[-3] != "i" else "en")
            third = _with_t(stem)
            attested = model.rank(lemma) < _RAREST_VERB and model.knows(third)
            attested = attested and (model.knows(third + "e") or model.knows("ge" + third))
            if attested and (form := _merged(_weak(lemma)).get(word)):
                return form
    return None


def _inseparable(word: str) -> VerbForm | None:
    """A listed verb behind a prefix: "verschiebt", "bekommen", "verstorben"."""
    for prefix in _INSEPARABLE:
        rest = word.removeprefix(prefix)
        if rest == word or (prefix == "ge" and word in LISTED):
            continue
        form, participle = LISTED.get(rest), LISTED.get("ge" + rest)
        base = form or participle
        if base is None or base.lemma in _VERBS["irregular"]:
            continue
        if load_parser().knows(lemma := prefix + base.lemma) and not rest.startswith("gez"):
            roles = (form.roles if form else "") + ("d" if participle else "")
            return VerbForm(lemma, roles, base.series, common=lemma in _COMMON)
    return None


def _separable(word: str) -> VerbForm | None:
    """A verb joined to its particle: "umgezogen", "einzutragen", "anfängt"."""
    for cut in range(2, min(len(word) - 2, 9)):
        particle, rest = word[:cut], word[cut:]
        if particle not in PARTICLES:
            continue
        if rest.startswith("zu") and (form := _simple(rest[2:])) and form.can_be("n"):
            return VerbForm(particle + form.lemma, "z", common=form.common)
        if (form := _simple(rest)) and rest != _stem(form.lemma):
            form = VerbForm(form.participle_of, "d", common=True) if form.participle_of else form
            lemma = particle + form.lemma
            if form.can_be("d") or load_parser().knows(lemma):
                return replace(form, lemma=lemma, common=form.common and form.can_be("d"))
        if rest.startswith("ge") and rest.endswith("t"):
            # Some verbs exist only with their particle: "eingeschläfert".
            lemma = particle + rest[2:-1] + ("n" if rest.endswith(("ert", "elt", "et")) else "en")
            if load_parser().knows(lemma):
                return VerbForm(lemma, "d")
    return None


def _simple(word: str) -> VerbForm | None:
    return LISTED.get(word) or _inseparable(word) or _regular(word)


@lru_cache(maxsize=8192)
def verb_form(word: str) -> VerbForm | None:
    """What a word in lower case would be, were it a verb."""
    return LISTED.get(word) or _separable(word) or _simple(word)


def singular_of(plural: str, role: Literal["2", "i"]) -> str:
    """The du-form or the imperative that goes with a plural: "weißt", "vergiss"."""
    given = verb_form(plural)
    if given is None:
        return plural
    for forms in (LISTED.items(), _weak(given.lemma)):
        same = [(w, f) for w, f in forms if (f.lemma, f.series) == (given.lemma, given.series)]
        if fitting := [(len(f.roles), w) for w, f in same if f.can_be(role)]:
            return min(fitting, key=lambda found: found[0])[1]
    return plural
