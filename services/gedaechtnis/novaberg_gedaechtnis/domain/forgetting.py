"""What is left of a passage once a part of its message is forgotten."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from novaberg_contracts.forgetting import Stretch
from novaberg_contracts.gedaechtnis import Episode
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_german.text.words import content_words, words
from novaberg_german.times import find_times


def is_touched(episode: Episode, spans: Sequence[Stretch]) -> bool:
    """One that does not know its place in the message may hold any of it."""
    telling = episode.telling
    if telling is None or not spans:
        return True
    return any(start < telling.end and telling.start < end for start, end in spans)


def remains(entry: Entry, spans: Sequence[Stretch], new_id: Callable[[], UUID]) -> Iterator[Entry]:
    episode, telling = entry.episode, entry.episode.telling
    if telling is None or not spans:
        return
    edges = [telling.start, *(edge for span in sorted(spans) for edge in span), telling.end]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        start, end = max(start, telling.start), min(end, telling.end)
        said = episode.inhalt[start - telling.start : end - telling.start] if start < end else ""
        if not content_words(said):
            continue
        start, said = start + len(said) - len(said.lstrip()), said.strip()
        people = tuple(p for p in telling.personen if set(words(p.words)) <= set(words(said)))
        place = {"start": start, "end": start + len(said), "personen": people}
        undated = {} if find_times(said) else {"zeit": None, "entry_id": None}
        rest = {"inhalt": said, "telling": telling.model_copy(update=place), "themen": ()}
        yield replace(entry, episode=episode.model_copy(update={"id": new_id(), **rest, **undated}))


def name_keys_in(texts: Iterable[str]) -> set[str]:
    """The keys by which anyone whom these texts name would be found."""
    return {word.removesuffix("s") for text in texts for word in content_words(text)}


def without_names(entry: Entry, names: set[str], new_id: Callable[[], UUID]) -> Entry | None:
    """A passage on "meine Schwester" is also found by her name. None if it has none of these."""
    episode, telling = entry.episode, entry.episode.telling
    if telling is None or all(names.isdisjoint(named.keys) for named in telling.personen):
        return None
    people = tuple(
        named.model_copy(update={"keys": tuple(key for key in named.keys if key not in names)})
        for named in telling.personen
        if names.isdisjoint(name_keys_in([named.words]))
    )
    rest = {"id": new_id(), "telling": telling.model_copy(update={"personen": people})}
    return replace(entry, episode=episode.model_copy(update={**rest, "themen": ()}))
