"""Whom a few words name: "Papa", "mein Schwager der Olli", "die Mutter von Ollis Frau"."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from novaberg_contracts.timeline import Entry
from novaberg_contracts.triples import Link, Mention
from novaberg_german.meaning.lifetimes.words import Word, has, words_in
from novaberg_german.meaning.reference.kinship import LinkWord, link_word
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS

USER = Mention(selbst="user")


def mention_of(
    words: Sequence[Word],
    owner: Mention | None = None,
    is_name: Callable[[str], bool] = lambda _: True,
) -> Mention | None:
    """`owner` is whom "sein" or "ihr" means. None if the words identify nobody."""
    words = [word for word in words if not word.is_comma]
    for place, word in enumerate(words[1:-1], 1):
        if word.among("of") and any(map(_role, words[:place])):
            anchor = mention_of(words[place + 1 :], owner, is_name)
            return anchor and _single(words[:place], anchor, is_name)
    for place, word in enumerate(words[:-1]):
        if _is_genitive(word) and _role(words[place + 1]):
            anchor = mention_of([*words[:place], without_genitive(word)], owner, is_name)
            return anchor and _single(words[place + 1 :], anchor, is_name)
    if has(words[:1], "his", "her"):
        return _single(words, owner, is_name) if owner else None
    return _single(words, USER if has(words[:1], "own") else None, is_name)


def celebrant_of(entry: Entry) -> Mention | None:
    """An entry that was ordered or imported names its person only in its title."""
    if len(entry.personen) == 1 and (person := entry.personen[0]).entity_id:
        return Mention(name=person.name, entity_id=person.entity_id)
    words = [w for w in words_in(entry.titel) if not (w.among("birthday") or w.number)]
    words = words[has(words[:1], "of") :]
    if len(words) == 1 and has(words, "own"):
        return USER
    return mention_of(words)


def without_genitive(word: Word) -> Word:
    return Word(word.text[:-1].rstrip("'’"), word.start, word.end)


def _is_genitive(word: Word) -> bool:
    is_plain = word.among("articles", "own", "his", "her", "adjectives")
    return word.key.endswith("s") and not is_plain


def _role(word: Word) -> LinkWord | None:
    role = link_word(word.text.capitalize())
    return role if role and role.typ in ("person", "tier") else None


def _single(
    words: Sequence[Word], anchor: Mention | None, is_name: Callable[[str], bool]
) -> Mention | None:
    # In "mein Spezl der Ferdl", what she cannot read of the first part is no part of the name.
    apposed = next((n for n, word in enumerate(words) if n and word.among("articles")), 0)
    roles = [word for word in words[:apposed] if _role(word)][-1:]
    if apposed and words[apposed + 1 :]:
        is_role = _role(words[apposed + 1]) and not words[apposed + 1].among("titles")
        words = [*([] if is_role else roles), *words[apposed + 1 :]]
    telling = [w for w in words if not w.among("articles", "own", "his", "her", "adjectives")]
    if not telling:
        return None
    # "Frau" is a title in "Frau Oswald", and the one who is meant in "meine Frau Ida".
    is_titled = anchor is None and telling[0].among("titles")
    role = None if is_titled else _role(telling[0])
    # A span may run on past the name.
    rest = list(takewhile(lambda word: not word.among("no_names"), telling[role is not None :]))
    name = " ".join(w.text.title() if w.text.islower() else w.text for w in rest) or None
    name = name and name.replace("Herrn ", "Herr ")
    has_article = has(words[:1], "articles")
    if role is None:
        is_sure = len(rest) > 1 or not (has_article or anchor or is_titled)
        return Mention(name=name) if name and (is_sure or is_name(name)) else None
    if role.inflected and not name and telling[0].key[-1] not in "sn":
        return None
    # "Die Tochter" may be anybody's, but "die Mama" is the user's.
    if anchor is None and ((not has_article and not apposed) or telling[0].key in FORMS_OF_ADDRESS):
        anchor = USER
    if anchor is None:
        return Mention(name=name, typ=role.typ, genus=role.genus) if name else None
    link = Link(anker=anchor, beziehung=role.beziehung, rolle=role.rolle, wort=role.wort)
    return Mention(name=name, link=link, typ=role.typ, genus=role.genus)
