"""What may fill a frame's slot. A filler gives the name or value, or None."""

from collections.abc import Callable
from difflib import SequenceMatcher

from novaberg_german.meaning.reference import proper_names
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.reference.nouns import (
    has_class,
    is_nuisance,
    is_stage_of_life,
    listed_class,
    noun_class,
)
from novaberg_german.meaning.stating.scene import bare_text
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.syntax.lexicon import FIRST_NAMES, POSSESSIVES, name_kind
from novaberg_german.syntax.model import load_parser
from novaberg_german.syntax.verbs import verb_form

Filler = Callable[[Phrase], str | None]

_ALLERGY_HEADS = ("allergie", "unverträglichkeit", "intoleranz", "allergiker", "allergikerin")
_JOB_KINDS = ("medizin", "zahnmedizin", "techni", "kaufmänn", "wissenschaftl", "pharmaz", "pädagog")
_ABSTRACT = ("heit", "keit", "ismus", "anz")
_NO_ALLERGENS = frozenset({"other", "stranger", "activity"})
_SHORTEST_VERB = 6
_BORROWED = ("Miet", "Leih", "Ersatz", "Traum")
_LESSONS = ("unterricht", "stunden", "training")
_COUNTS = frozenset({"zwei", "drei", "vier", "fünf", "sechs", *"23456"})
_ALLERGY_TYPO = 0.85


def _is_common(phrase: Phrase) -> bool:
    return phrase.kind == "noun" and phrase.determiner in {None, "kein"} and phrase.owner is None


def is_first_name(name: str) -> bool:
    return name_kind(name) in FIRST_NAMES


def job(phrase: Phrase) -> str | None:
    """After "arbeiten als", whatever noun follows is the job."""
    if phrase.kind not in {"noun", "name"} or phrase.head.islower():
        return None
    kind = [word for word in phrase.modifiers if word.lower().startswith(_JOB_KINDS)]
    return " ".join(
        filter(None, (*kind, phrase.head, phrase.name if phrase.kind == "noun" else None))
    )


def job_title(phrase: Phrase) -> str | None:
    """ "Als junge Frau" says when one worked, not as what."""
    return None if is_stage_of_life(phrase.head) else job(phrase)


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
    stem = _allergy_stem(phrase.head) if phrase.kind in {"noun", "name"} else None
    return None if stem is None or is_nuisance(stem) else stem


def allergen(phrase: Phrase) -> str | None:
    figurative = is_nuisance(phrase.head) or listed_class(phrase.head) in _NO_ALLERGENS
    figurative |= phrase.head.endswith(_ABSTRACT) or _is_doing(phrase.head)
    nominal = phrase.kind in {"noun", "name"} and phrase.determiner not in POSSESSIVES
    return phrase.head if nominal and not figurative and not phrase.head.islower() else None


def _is_doing(noun: str) -> bool:
    """An infinitive, alone or after another word: "Bügeln", "Staubsaugen"."""
    cuts = range(len(noun) - _SHORTEST_VERB + 1)
    verbs = (noun[c:] for c in cuts if not c or (c > 2 and load_parser().knows(noun[:c])))
    return noun_class(noun) != "food" and any(_is_infinitive(v.capitalize()) for v in verbs)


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
    # "keine grünen Oliven" denies "grüne Oliven".
    weak = phrase.text.startswith("keine ")
    kinds = [word.removesuffix("n") if weak else word for word in phrase.modifiers]
    return " ".join([*kinds, phrase.head]) if phrase.determiner else phrase.text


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


def lesson(phrase: Phrase) -> str | None:
    """What a compound such as "Klavierunterricht" teaches."""
    taught = [phrase.head.removesuffix(end) for end in _LESSONS if phrase.head.endswith(end)]
    return next((word for word in taught if listed_class(word) in {"activity", "instrument"}), None)


def possession(phrase: Phrase) -> str | None:
    """ "ein Auto" or "zwei Räder", but not "Bus" as in "Bus fahren"."""
    counted = phrase.determiner in {"ein", "kein"} or (
        phrase.determiner is None and bool(phrase.modifiers)
    )
    nominal = phrase.kind in {"noun", "name"} and phrase.owner is None
    nominal &= not phrase.head.startswith(_BORROWED)
    return (
        job(phrase)
        if counted and nominal and has_class(phrase.head, "possession", "instrument")
        else None
    )


def field(phrase: Phrase) -> str | None:
    """What one studies, unlike "die Speisekarte"."""
    bare = phrase.kind in {"noun", "name"} and phrase.determiner is None and phrase.owner is None
    counted = any(
        word.isdigit() or (word.islower() and word.endswith("en")) for word in phrase.modifiers
    )
    return phrase.text if bare and not counted and listed_class(phrase.head) != "other" else None


def children(phrase: Phrase) -> str | None:
    """The number in "zwei Kinder". Where their names follow, those say more."""
    counts = [word for word in phrase.modifiers[:1] if word in _COUNTS]
    nameless = phrase.head in {"Kinder", "Kids"} and not (phrase.name or phrase.conjuncts)
    return counts[0] if counts and nameless and phrase.determiner is None else None


def language(phrase: Phrase) -> str | None:
    return phrase.head.capitalize() if listed_class(phrase.head) == "language" else None


FILLERS: dict[str, Filler] = {
    "place": proper_names.place,
    "sure_place": proper_names.sure_place,
    "native": proper_names.native_place,
    "company": proper_names.company,
    "employer": proper_names.employer,
    "institution": proper_names.institution,
    "school": proper_names.school,
    "campus": proper_names.campus,
    "club": proper_names.club,
    "job": job_title,
    "occupation": lambda phrase: job(phrase) if has_class(phrase.head, "occupation") else None,
    "illness": illness,
    "allergy": allergy,
    "allergen": allergen,
    "intolerance": lambda phrase: allergen(phrase) if _is_common(phrase) else None,
    "thing": thing,
    "liking": liking,
    "bare_liking": bare_liking,
    "pastime": pastime,
    "lesson": lesson,
    "instrument": _of_class("instrument"),
    "business": _of_class("organisation", determiners=("ein", *POSSESSIVES)),
    "food": _of_class("food"),
    "language": language,
    "field": field,
    "children": children,
    "activity": _of_class("activity"),
    "hobby": _of_class("activity", "instrument", determiners=(None, "der")),
    "game": _of_class("activity", "instrument"),
    "possession": possession,
    "belonging": _of_class("possession", "instrument", determiners=("der", *POSSESSIVES)),
}
