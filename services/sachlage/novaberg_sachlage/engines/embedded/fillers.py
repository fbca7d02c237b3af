"""What may fill a frame's slot. A filler gives the name or value, or None."""

from collections.abc import Callable
from difflib import SequenceMatcher

from novaberg_contracts.clauses import Phrase
from novaberg_language.clauses.lexicon import FIRST_NAMES, POSSESSIVES, name_kind
from novaberg_language.clauses.model import load_parser
from novaberg_language.clauses.verbs import verb_form
from novaberg_sachlage.engines.embedded.kinship import link_word
from novaberg_sachlage.engines.embedded.nouns import (
    has_class,
    is_listed,
    is_nuisance,
    listed_class,
    noun_class,
)
from novaberg_sachlage.engines.embedded.scene import bare_text

Filler = Callable[[Phrase], str | None]

_COMMON_NOUN = 30_000
"""A compound that is rarer than this rank is taken for the name of an institution."""
_ALLERGY_HEADS = ("allergie", "unverträglichkeit", "intoleranz", "allergiker", "allergikerin")
_JOB_KINDS = ("medizin", "zahnmedizin", "techni", "kaufmänn", "wissenschaftl", "pharmaz", "pädagog")
_ALLERGY_TYPO = 0.85
_INSTITUTIONS = frozenset({"organisation", "club", "school"})


def _is_common(phrase: Phrase) -> bool:
    return phrase.kind == "noun" and phrase.determiner in {None, "kein"} and phrase.owner is None


def _is_someone(phrase: Phrase) -> bool:
    word = link_word(phrase.head) if phrase.kind == "noun" else None
    return phrase.determiner in POSSESSIVES or bool(
        word and word.typ == "person" and not word.compound
    )


def is_first_name(name: str) -> bool:
    return name_kind(name) in FIRST_NAMES


def place(phrase: Phrase) -> str | None:
    if phrase.owner is not None:
        return (
            sure_place(phrase.owner)
            if phrase.head in {"Nähe", "Norden", "Süden", "Zentrum"}
            else None
        )
    if phrase.kind == "name":
        return None if phrase.determiner in {"ein", *POSSESSIVES} else phrase.name
    if phrase.kind != "noun" or _is_someone(phrase):
        return None
    if phrase.name:
        return phrase.name if listed_class(phrase.head) == "place" else bare_text(phrase)
    townlike = not is_listed(phrase.head) or phrase.head in {"Essen", "Bergen"}
    if phrase.determiner is None and townlike and not phrase.modifiers:
        return phrase.head
    return sure_place(phrase) if phrase.determiner == "der" else None


def sure_place(phrase: Phrase) -> str | None:
    name = phrase.name or phrase.head
    named = phrase.kind in {"name", "noun"} and not is_listed(name) and phrase.determiner != "ein"
    return name if named and name_kind(name) == "place" and not name.islower() else None


def _designation(phrase: Phrase) -> str:
    """An institution's name as one would write it alone: "Deutschen Bahn" is "Deutsche Bahn"."""
    words = [w.removesuffix("n") if w.endswith("en") else w for w in phrase.modifiers]
    words = [word[0].upper() + word[1:] for word in words]
    name = [phrase.name] if phrase.kind == "noun" and phrase.name else []
    head = [] if name and phrase.head in {"Firma", "Unternehmen"} else [phrase.head]
    return " ".join([*words, *head, *name])


def _is_definite(phrase: Phrase) -> bool:
    nominal = phrase.kind in {"noun", "name"} and phrase.owner is None
    return nominal and phrase.determiner in {None, "der"} and not _is_someone(phrase)


def employer(phrase: Phrase) -> str | None:
    circumstance = phrase.determiner is None and any(word.islower() for word in phrase.modifiers)
    if not _is_definite(phrase) or circumstance:
        return None
    if phrase.name is None and is_listed(phrase.head):
        kind = listed_class(phrase.head)
        generic = phrase.head in {"Firma", "Unternehmen", "Betrieb", "Verein"}
        fitting = kind in {*_INSTITUTIONS, "place"} or (
            kind == "possession" and not phrase.determiner
        )
        if generic or not fitting:
            return None
    return _designation(phrase)


def _named_one(phrase: Phrase, kinds: frozenset[str]) -> str | None:
    """An institution of one of these kinds that its words single out, unlike "die Schule"."""
    if not _is_definite(phrase):
        return None
    words = [phrase.head, *phrase.head.split(), *(phrase.name or "").split()]
    if not any(listed_class(word) in kinds for word in words):
        return None
    rare = load_parser().rank(phrase.head) > _COMMON_NOUN and not is_listed(phrase.head)
    titled = any(word[0].isupper() for word in phrase.modifiers)
    acronym = phrase.head.isupper()
    return _designation(phrase) if phrase.name or rare or titled or acronym else None


def institution(phrase: Phrase) -> str | None:
    proper = phrase.kind == "name" and phrase.determiner == "der" and not sure_place(phrase)
    return _named_one(phrase, _INSTITUTIONS) or (phrase.name if proper else None)


def school(phrase: Phrase) -> str | None:
    return _named_one(phrase, frozenset({"school"}))


def campus(phrase: Phrase) -> str | None:
    """Where one studies, any name with an article is a school: "an der Sorbonne"."""
    return school(phrase) or (institution(phrase) if phrase.preposition == "an" else None)


def club(phrase: Phrase) -> str | None:
    if not _is_definite(phrase):
        return None
    sporting = phrase.head.split()[0] in {"FC", "SV", "TSV", "SC", "TV", "VFB", "VfB", "VfL", "TuS"}
    belongs = any(listed_class(word) == "club" for word in phrase.head.split())
    unnamed = phrase.name is None and phrase.head in {
        "Verein",
        "Club",
        "Klub",
        "Band",
        "Mannschaft",
        "Orchester",
    }
    return _designation(phrase) if (sporting or belongs) and not unnamed else None


def job(phrase: Phrase) -> str | None:
    """After "arbeiten als", whatever noun follows is the job."""
    if phrase.kind not in {"noun", "name"} or phrase.head.islower():
        return None
    kind = [word for word in phrase.modifiers if word.lower().startswith(_JOB_KINDS)]
    return " ".join(
        filter(None, (*kind, phrase.head, phrase.name if phrase.kind == "noun" else None))
    )


def occupation(phrase: Phrase) -> str | None:
    titles = (job(phrase) or "").split()
    plain = phrase.determiner in {None, "kein"} or (
        phrase.determiner == "ein" and not phrase.modifiers
    )
    kinds = {(noun_class if _is_common(phrase) else listed_class)(word) for word in titles[-1:]}
    return " ".join(titles) if plain and "occupation" in kinds else None


def _of_class(*kinds: str, determiners: tuple[str | None, ...] = (None, "kein")) -> Filler:
    def filler(phrase: Phrase) -> str | None:
        nominal = phrase.kind in {"noun", "name"} and phrase.owner is None
        fits = nominal and phrase.determiner in determiners and has_class(phrase.head, *kinds)
        return phrase.head if fits else None

    return filler


def illness(phrase: Phrase) -> str | None:
    if phrase.kind not in {"noun", "name"} or phrase.determiner in {"der", *POSSESSIVES}:
        return None
    chronic = any(word.startswith("chronisch") for word in phrase.modifiers)
    lasting = any(
        noun_class(word) == "illness" for word in phrase.head.split()
    ) and not _allergy_stem(phrase.head)
    if phrase.head in {"Krankheit", "Erkrankung", "Schwäche", "Störung"}:
        return None
    if chronic and not lasting:
        return bare_text(phrase)
    multiple = [w.capitalize() for w in phrase.modifiers if w.startswith(("multipl", "bipolar"))]
    return " ".join([*multiple, job(phrase) or ""]) if lasting else None


def _allergy_stem(word: str) -> str | None:
    """The word before "allergie", which is often mistyped."""
    lower = word.lower().removesuffix("n") if word.endswith("ien") else word.lower()
    likeness, cut = max(
        (SequenceMatcher(None, lower[-cut:], head).ratio(), cut)
        for head in _ALLERGY_HEADS
        for cut in (len(head), len(head) - 1)
    )
    stem = word[: max(len(lower) - cut, 0)].rstrip("-")
    return stem if likeness >= _ALLERGY_TYPO and len(stem) > 1 else None


def allergy(phrase: Phrase) -> str | None:
    """What a compound such as "Nussallergie" is against."""
    if phrase.head.lower().startswith("heuschnupfen"):
        return "Heuschnupfen"
    return _allergy_stem(phrase.head) if phrase.kind in {"noun", "name"} else None


def allergen(phrase: Phrase) -> str | None:
    figurative = is_nuisance(phrase.head) or listed_class(phrase.head) in {"other", "stranger"}
    nominal = phrase.kind in {"noun", "name"} and phrase.determiner not in POSSESSIVES
    return phrase.head if nominal and not figurative and not phrase.head.islower() else None


def thing(phrase: Phrase) -> str | None:
    animal = (word := link_word(phrase.head)) is not None and word.typ == "tier"
    abstract = listed_class(phrase.head) == "other" and phrase.head != "Wohnung"
    return job(phrase) if not animal and not abstract else None


def bare_liking(phrase: Phrase) -> str | None:
    """A kind of thing, not one thing: "Oliven", but not "die Idee"."""
    if phrase.kind == "name":
        personal = is_first_name(phrase.head)
        return None if personal or phrase.determiner in POSSESSIVES else phrase.name
    if (
        not _is_common(phrase)
        or phrase.head.islower()
        or listed_class(phrase.head) in {"stranger", "other"}
    ):
        return None
    if _is_infinitive(phrase.head) and noun_class(phrase.head) not in {"activity", "food"}:
        return None
    return bare_text(phrase) if not phrase.determiner else phrase.head


def _is_infinitive(word: str) -> bool:
    """ "Ich mag nicht aufstehen" is about now."""
    form, model = verb_form(word.lower()), load_parser()
    return bool(form and form.can_be("n")) and model.rank(word.lower()) < model.rank(word)


def liking(phrase: Phrase) -> str | None:
    generic = phrase.kind == "noun" and phrase.determiner == "der" and phrase.owner is None
    if generic and listed_class(phrase.head) in {"place", "activity"} and not phrase.modifiers:
        return phrase.head
    return bare_liking(phrase)


def pastime(phrase: Phrase) -> str | None:
    kinds = {"activity", "instrument", "possession"}
    return phrase.head if phrase.kind == "noun" and noun_class(phrase.head) in kinds else None


def possession(phrase: Phrase) -> str | None:
    """ "ein Auto" or "zwei Räder", but not "Bus" as in "Bus fahren"."""
    counted = phrase.determiner in {"ein", "kein"} or (
        phrase.determiner is None and bool(phrase.modifiers)
    )
    nominal = phrase.kind in {"noun", "name"} and phrase.owner is None
    return (
        job(phrase)
        if counted and nominal and has_class(phrase.head, "possession", "instrument")
        else None
    )


def language(phrase: Phrase) -> str | None:
    return phrase.head.capitalize() if listed_class(phrase.head) == "language" else None


FILLERS: dict[str, Filler] = {
    "place": place,
    "sure_place": sure_place,
    "employer": employer,
    "institution": institution,
    "school": school,
    "campus": campus,
    "club": club,
    "job": job,
    "illness": illness,
    "allergy": allergy,
    "allergen": allergen,
    "intolerance": lambda phrase: allergen(phrase) if _is_common(phrase) else None,
    "thing": thing,
    "liking": liking,
    "bare_liking": bare_liking,
    "pastime": pastime,
    "language": language,
    "activity": _of_class("activity"),
    "hobby": _of_class("activity", "instrument", determiners=(None, "der")),
    "game": _of_class("activity", "instrument"),
    "possession": possession,
    "belonging": _of_class("possession", "instrument", determiners=("der", *POSSESSIVES)),
}
