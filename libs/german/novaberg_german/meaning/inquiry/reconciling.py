"""The tagger says whether a message asks. The grammar says what, as far as it can parse it."""

from collections.abc import Sequence

from novaberg_contracts.derivation import Act, Derivation, Question
from novaberg_contracts.segments import ORDERING, TELLING, TaggedSegment, is_private, questions_in
from novaberg_german.text.set_phrases import (
    WISHES,
    asked_of_herself,
    asks_the_date,
    opens_speech,
    wish_in,
)

_LIKELY, _DOUBTFUL, _SURE = 0.5, 0.6, 0.8
_ABOUT_HER = ("befinden", "faehigkeiten", "identitaet")


def reconcile(derivation: Derivation, segments: Sequence[TaggedSegment], text: str) -> Derivation:
    acts = {segment.act for segment in segments}
    if is_private(segments):
        return Derivation(segments=tuple(segments))
    fragen, akte = derivation.fragen, derivation.akte
    is_free = not (derivation.antwort or derivation.dieselben or derivation.umbinden)
    asked = [group for group in questions_in(segments, text) if is_free]
    for group in asked:
        said = text[group[0].start : group[-1].end]
        is_parsed = any(frage.text in said or said in frage.text for frage in fragen)
        if not (is_parsed or (fragen and len(asked) == 1)):
            fragen = (*fragen, Question(art="offen", text=said))
    if asked:
        is_sure = any(segment.confidence >= _SURE for group in asked for segment in group)
        akte = tuple(a for a in akte if a not in WISHES + _ABOUT_HER * is_sure)
        fragen = derivation.fragen if set(akte) & set(_ABOUT_HER) else fragen
    elif "?" not in text and all(s.act in TELLING and s.confidence >= _LIKELY for s in segments):
        fragen, akte = (), tuple(a for a in akte if a not in WISHES + _ABOUT_HER)
    elif acts <= {"chat", *TELLING} and all(s.confidence >= _SURE for s in segments):
        # "Wie soll das bloß gehen?" wants no answer.
        fragen = tuple(frage for frage in fragen if frage.art != "offen" or frage.stichwort)
    elif "?" not in text and not (TELLING.isdisjoint(acts) or _asks_the_world(segments)):
        akte = tuple(a for a in akte if a != "weltwissen")
    elif "world" in acts and is_free and not (akte or fragen or derivation.routes):
        akte = ("weltwissen",)
    wishes = [wish_in(s.words(text)) for s in segments if s.act == "world"]
    if (wish := next(filter(None, wishes), None)) and is_free and not asked:
        fragen = tuple(frage for frage in fragen if frage.art != "offen")
        akte = (*(a for a in akte if a not in WISHES), wish)
    is_taken = fragen or derivation.routes or derivation.rollenspiel or set(akte) & set(_ABOUT_HER)
    if is_free and not is_taken and (personal := _asked_of_herself(segments, text)):
        akte = (*(a for a in akte if a not in WISHES or "world" in acts), personal)
    if any(asks_the_date(segment.words(text)) for segment in segments):
        fragen = fragen if asked else ()
        akte = (*(a for a in akte if a != "weltwissen"), "datum")
    # "Merk dir: …" is kept as a passage, and needs no note.
    is_kept = "keep" in acts and ORDERING.isdisjoint(acts)
    routes = tuple(r for r in derivation.routes if not (is_kept and r.agent == "notizen"))
    return derivation.model_copy(
        update={"segments": tuple(segments), "fragen": fragen, "akte": akte, "routes": routes}
    )


def _asked_of_herself(segments: Sequence[TaggedSegment], text: str) -> Act | None:
    for before, segment in zip([None, *segments], segments, strict=False):
        is_reported = before and before.act in TELLING and opens_speech(before.words(text))
        if is_reported or not segment.is_asserted:
            continue
        act = asked_of_herself(segment.words(text))
        # The tagger takes a word on how she treats the user for a rule.
        is_talk = segment.act == "chat" or (segment.act, act) == ("rule", "verhaeltnis")
        if act and (is_talk or segment.confidence < _DOUBTFUL):
            return act
    return None


def _asks_the_world(segments: Sequence[TaggedSegment]) -> bool:
    return any(segment.act == "world" and segment.confidence >= _LIKELY for segment in segments)
