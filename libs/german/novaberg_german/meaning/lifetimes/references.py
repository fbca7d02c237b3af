"""Every place in a message that stands for someone: a person span, a pronoun, or "ich"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.triples import Genus, Mention
from novaberg_german.meaning.lifetimes.mentions import USER, mention_of, without_genitive
from novaberg_german.meaning.lifetimes.words import Word, has, words_in
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.people import points_back
from novaberg_german.syntax.lexicon import FIRST_NAMES, name_kind
from novaberg_german.text.names import fold, name_key, name_keys

_BY_NAME: dict[str | None, Genus] = {"female": "f", "male": "m"}
_BY_ARTICLE: dict[str, Genus] = {"die": "f", "meine": "f", "frau": "f", "herr": "m", "mein": "m"}
_EVENTS = ("birthday", "death")


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    mention: Mention | None
    """None for someone who cannot be told from others. A pronoun may still mean them."""
    genus: Genus | None = None
    is_owner: bool = False
    """The birthday or death that stands next to it is theirs."""
    is_subject: bool = True


class References:
    def __init__(self, request: DerivationRequest, derivation: Derivation) -> None:
        self._request, self._text = request, request.text
        self._parsed = [objekt.mention for objekt in derivation.objekte]
        self._by_segment: dict[TaggedSegment, list[Reference]] = {}
        for segment in derivation.segments:
            found = self._by_segment[segment] = []
            for reference in self._read(segment):
                found.append(reference)

    def within(self, segment: TaggedSegment) -> list[Reference]:
        return self._by_segment[segment]

    def _read(self, segment: TaggedSegment) -> Iterator[Reference]:
        words, place = words_in(self._text, segment.start, segment.end), 0
        spans = list(self._person_spans(segment))
        times = {span.start for span in segment.spans if span.kind == "time"}
        if has(words[:1], "my_verbs", "their_verbs") and not has(words[1:2], "i", "he", "she"):
            yield from self._left_out(segment, words, spans)
        while place < len(words):
            word = words[place]
            end = next((end for start, end in spans if start <= word.start < end), None)
            own = [w for w in words[place:] if w.start < end] if end else [word]
            before, after = words[:place], words[place + len(own) :]
            place += len(own)
            if end:
                yield self._named(own, before, after)
            elif found := self._pronoun(word, before, after, times):
                yield found

    def _person_spans(self, segment: TaggedSegment) -> Iterator[tuple[int, int]]:
        """ "Ollis Tochter" and "die Chefin von Olli" are two spans, and one person."""
        current = None
        for span in (span for span in segment.spans if span.kind == "person"):
            if current:
                between = words_in(self._text, current[1], span.start)
                first = words_in(self._text, span.start, span.end)[:1]
                is_genitive = not between and self._text[current[1] - 1] in "s'"
                if is_genitive or (len(between) <= 1 and has(between or first, "of")):
                    current = (current[0], span.end)
                    continue
                yield current
            current = (span.start, span.end)
        yield from [current] if current else []

    def _left_out(
        self, segment: TaggedSegment, words: Sequence[Word], spans: Sequence[tuple[int, int]]
    ) -> Iterator[Reference]:
        if has(words[:1], "my_verbs"):
            yield Reference(segment.start, segment.start, USER)
        elif not spans and (meant := self._antecedent(None)):
            yield Reference(segment.start, segment.start, meant.mention, meant.genus)

    def _named(self, own: list[Word], before: list[Word], after: list[Word]) -> Reference:
        follows_event = has([w for w in before if not w.among("of")][-1:], *_EVENTS)
        precedes_event = has([w for w in after if not w.number][:1], *_EVENTS)
        is_genitive = precedes_event and own[-1].key.endswith("s")
        if is_genitive and self._has_genitive(own[-1].text):
            own = [*own[:-1], without_genitive(own[-1])]
        possessive = next((word for word in own if word.among("his", "her")), None)
        owner = possessive and self._antecedent("m" if possessive.among("his") else "f")
        mention = mention_of(own, owner.mention if owner else None, self._is_name)
        mention = self._as_parsed(mention) if mention else None
        genus = (mention and _genus(mention)) or _BY_ARTICLE.get(own[0].key)
        is_owner = is_genitive or (follows_event and (len(before) == 1 or before[-1].among("of")))
        is_subject = not has(before[-1:], "prepositions", "of")
        return Reference(own[0].start, own[-1].end, mention, genus, is_owner, is_subject)

    def _pronoun(
        self, word: Word, before: list[Word], after: list[Word], times: set[int]
    ) -> Reference | None:
        is_owner = has([w for w in after if not w.number][:1], *_EVENTS)
        if word.among("i") or (is_owner and word.key.startswith("mein")):
            is_subject = not has(before[-1:], "prepositions")
            return Reference(word.start, word.end, USER, None, not word.among("i"), is_subject)
        if is_owner and word.among("his", "her"):
            meant = self._antecedent("m" if word.among("his") else "f")
            return Reference(word.start, word.end, meant.mention if meant else None, is_owner=True)
        if not word.among("he", "she") or word.start in times:
            return None
        goes_on = not after or after[0].is_function_word or after[0].start in times
        if word.among("articles") and not (goes_on or has(after[:1], "their_verbs", "between")):
            return None
        genus: Genus = "m" if word.among("he") else "f"
        meant = self._antecedent(genus, is_nearest=word.among("articles"))
        is_plural = has([*before[-1:], *after[:1]], "plural_verbs")
        return Reference(word.start, word.end, meant.mention if meant and not is_plural else None)

    def _antecedent(self, genus: Genus | None, *, is_nearest: bool = False) -> Reference | None:
        """ "Sie" goes on about a sentence's subject, and "die" about whoever was named last."""
        for found in reversed(self._by_segment.values()):
            fitting = [r for r in found if r.mention != USER and _fits(r.genus, genus)]
            fitting = [r for r in fitting if r.genus == genus] or fitting
            if fitting:
                return fitting[-1] if is_nearest else min(fitting, key=lambda r: not r.is_subject)
        return next((r for r in self._earlier() if _fits(r.genus, genus)), None)

    def _earlier(self) -> Iterator[Reference]:
        """Those whom the previous message was about."""
        said = next((e.text for e in reversed(self._request.exchanges) if e.text), "")
        keys = {key for word in words_in(said) for key in name_keys(word.text)}
        for place, mention in enumerate(self._request.objekte):
            called = fold(f"{mention.name or ''} {mention.link.wort if mention.link else ''}")
            is_meant = not keys.isdisjoint(called.split()) or (place == 0 and points_back(said))
            if is_meant and mention.typ in ("person", "tier", None) and not mention.mehrere:
                yield Reference(0, 0, mention, _genus(mention))

    def _as_parsed(self, mention: Mention) -> Mention:
        """The grammar knows more, such as whether a "Freundin" is a partner."""

        def called(one: Mention) -> tuple[object, ...]:
            link = one.link and (fold(one.link.wort), called(one.link.anker))
            return one.selbst, name_key(one.name or ""), link

        return next(
            (parsed for parsed in self._parsed if called(parsed) == called(mention)), mention
        )

    def _is_known(self, name: str) -> bool:
        return any(name_key(known.name) == name_key(name) for known in self._request.namen)

    def _is_name(self, name: str) -> bool:
        is_title = has(words_in(name), "titles")
        return self._is_known(name) or not (is_title or name_kind(name) in ("common", "place"))

    def _has_genitive(self, word: str) -> bool:
        """Whether the s of "Majas" or "Jonas" is an ending."""
        stem = word[:-1].rstrip("'’").title()
        if self._is_known(word) or self._is_known(stem) or link_word(stem):
            return not self._is_known(word)
        kind = name_kind(word.title())
        return kind != "male" or (name_kind(stem) in FIRST_NAMES and stem[-1] not in "aeu")


def _genus(mention: Mention) -> Genus | None:
    """A first name's usual gender only picks the antecedent. It is never stored."""
    word = link_word(mention.link.wort) if mention.link else None
    genus = mention.genus or (word.genus if word else None)
    if genus in ("m", "f") or not mention.name:
        return genus if genus != "n" else None
    first = mention.name.split()[0]
    return _BY_ARTICLE.get(fold(first)) or _BY_NAME.get(name_kind(first))


def _fits(genus: Genus | None, wanted: Genus | None) -> bool:
    return genus is None or wanted is None or genus == wanted
