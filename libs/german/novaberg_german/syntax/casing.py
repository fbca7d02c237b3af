"""The first look at each word: closed class, verb, or an open word with its proper case."""

from novaberg_german.syntax.lexicon import (
    CLOSED,
    DETERMINERS,
    FIRST_NAMES,
    NAME_OPENERS,
    NOMINATIVES,
    PARTICLES,
    POSSESSIVES,
    name_kind,
)
from novaberg_german.syntax.model import UNKNOWN, load_parser
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import VerbForm, verb_form
from novaberg_german.text.names import fold, name_keys

ADJECTIVE_ENDINGS = ("e", "en", "em", "er", "es")
_ADJECTIVE_SUFFIXES = ("lich", "isch", "ig", "bar", "haft", "los", "end", "tolerant", "krank")
_PERSONS = NOMINATIVES | {"sie": "3p", "es": "3", "der": "3", "die": "3p", "das": "3", "alle": "p"}
_AFTER_IMPERATIVE = frozenset({"mir", "mich", "dir", "mal", "bitte", "uns", "doch", "noch"})
_NAME_OVER_WORD = 4
"""A first name wins over a lower-case word that is up to this many ranks' factor commoner."""
_LONGEST_ACRONYM = 5
_PARENTHETICAL = frozenset({"wie", "ehrlich", "genauer", "besser", "kurz", "offen", "nebenbei"})
_ALSO_NOUNS = frozenset({"ehe", "zuhause"})
_CAREFUL_CAPITALS = 2
_VERB_PREFIXES = ("be", "ge", "ver", "zer", "ent", "rum", *(p for p in PARTICLES if len(p) > 2))
_SHORTEST_RARE_VERB = 8
_LONGEST_CLAUSE = 14


def restore_case(tokens: list[Token], names: frozenset[str]) -> None:
    """Settle the words that lexicons decide, and give the others their case for the tagger."""
    shouting = not any(
        letter.islower() for token in tokens for letter in token.raw.replace("ß", "")
    )
    capitals = [not shouting and _capital_by_choice(tokens, i) for i in range(len(tokens))]
    for index, token in enumerate(tokens):
        token.text = token.lemma = token.raw if token.kind else token.norm
        token.shouted = shouting and len(tokens) > 1
        if token.kind is None:
            _classify(tokens, index, names, capital=capitals[index])
    if sum(capitals) >= _CAREFUL_CAPITALS:
        _trust_lower_case(tokens)


def _trust_lower_case(tokens: list[Token]) -> None:
    """Whoever capitalises nouns means no name by an unfamiliar word in lower case."""
    for token in tokens:
        guessed = token.kind is None and token.raw.islower() and not token.text.islower()
        if guessed and not load_parser().knows(token.text):
            token.text = token.norm


def _capital_by_choice(tokens: list[Token], index: int) -> bool:
    before = at(tokens, index - 1)
    listed = at(tokens, index + 1).raw == "," and tokens[index].norm.endswith("n")
    opens = before.is_("stop") or (before.raw == ":" and not listed)
    opens |= before.quote != tokens[index].quote
    raw = tokens[index].raw
    stressed = raw.isupper() and load_parser().rank(raw.lower()) * 2 < load_parser().rank(raw)
    return raw[0].isupper() and not opens and not (stressed and len(raw) > 2)


def _classify(tokens: list[Token], index: int, names: frozenset[str], *, capital: bool) -> None:
    token = tokens[index]
    form = None if capital else verb_form(token.norm)
    if token.norm == "gesagt" and at(tokens, index - 1).norm in _PARENTHETICAL:
        token.kind = tokens[index - 1].kind = "adverb"
        return
    owned = DETERMINERS.get(at(tokens, index - 1).norm) in POSSESSIVES
    if token.norm in _ALSO_NOUNS and (owned or (capital and token.norm == "ehe")):
        token.kind, token.text = "noun", token.norm.capitalize()
        return
    if token.raw[0].isupper() and _is_town_or_firm(tokens, index):
        token.kind, token.text, token.lemma = "name", token.raw, token.raw
        return
    if token.norm in CLOSED:
        token.kind = CLOSED[token.norm]
        if token.kind == "time":
            token.text = token.lemma = token.norm.capitalize()
        if not (form and _closed_word_is_verb(tokens, index)):
            return
    elif any(key in names for key in name_keys(token.norm)) and not _beside_subject(tokens, index):
        token.kind, token.known, token.text = "name", True, _capitalised(token)
        token.lemma = token.text if fold(token.norm) in names else without_genitive(token.text)
        return
    elif not (form and _is_verb(tokens, index, form)):
        token.verb = form
        token.text = _capitalised(token) if capital or _is_noun(tokens, index) else token.norm
        titled = capital and at(tokens, index - 1).is_("determiner")
        if (
            titled
            and _attributive(token, at(tokens, index + 1))
            and at(tokens, index + 1).raw[:1].isupper()
        ):
            token.kind = "adjective" if _mostly_adjective(token.norm) else None
        return
    token.kind, token.verb, token.lemma = "verb", form, form.lemma


def _is_town_or_firm(tokens: list[Token], index: int) -> bool:
    """ "In Weil", "bei MAN": as a closed word it could not follow a preposition."""
    word = tokens[index].norm
    is_acronym = tokens[index].raw.isupper() and not tokens[index].shouted
    closed = CLOSED.get(word) in {"subordinator", "conjunction"} or (
        is_acronym and word in NOMINATIVES
    )
    return closed and at(tokens, index - 1).norm in {"in", "nach", "aus", "bei"}


def without_genitive(name: str) -> str:
    """ "Miras", "Mira's" and "Mats'" give Mira, Mira and Mats."""
    return name.removesuffix("s").rstrip("'’´`")


def _closed_word_is_verb(tokens: list[Token], index: int) -> bool:
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    if token.norm == "sein":
        following = None if before.is_("preposition") else verb_form(after.norm)
        return (
            after.kind is not None or after.norm in CLOSED or bool(following and following.common)
        )
    if token.norm == "meine":
        inverted = at(tokens, index - 2).is_("verb", "subordinator", "interrogative")
        return after.norm == "ich" or (before.norm == "ich" and not inverted)
    return token.norm == "kennen"


def _beside_subject(tokens: list[Token], index: int) -> bool:
    """Whether the word agrees, as a verb, with a subject pronoun next to it."""
    form = verb_form(tokens[index].norm)
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if form is None:
        return False
    inverted = at(tokens, index - 2).is_("verb", "subordinator", "interrogative")
    if before.norm in NOMINATIVES and not inverted:
        return form.can_be(NOMINATIVES[before.norm])
    opens = not before.is_("preposition", "determiner") and not before.finite
    return opens and after.norm in NOMINATIVES and form.can_be(NOMINATIVES[after.norm])


def _is_verb(tokens: list[Token], index: int, form: VerbForm) -> bool:
    model = load_parser()
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    nounlike = model.rank(token.norm.capitalize()) < model.rank(token.norm)
    if _governed(tokens, index, form):
        return False
    is_reflexive = before.is_("conjunction") and after.norm == "sich" and form.can_be("3")
    if is_reflexive or _beside_subject(tokens, index):
        return True
    if form.series == "past" and _looks_like_first_name(token.norm):
        return False
    if before.finite and not form.can_be("ndz") and not form.common:
        return False
    if form.roles == "1i" or form.roles == "i":
        return _first_person_fits(tokens, index, form, nounlike=nounlike)
    if form.common:
        return not nounlike or not form.can_be("np") or _plural_fits(before, after, form)
    return (
        not nounlike and not _looks_like_first_name(token.norm) and not _attributive(token, after)
    )


def _governed(tokens: list[Token], index: int, form: VerbForm) -> bool:
    """After an article or a preposition stands a noun: "die Arbeit", "in Essen"."""
    before, token = at(tokens, index - 1), tokens[index]
    if before.is_("determiner"):
        # The determiner may be a pronoun: "die wohnen", "alle nennen".
        agrees = form.can_be(_PERSONS.get(before.norm, ""))
        sure = form.common and not form.can_be("ni") and _mostly_verb(token, 1)
        return not (sure or (agrees and _mostly_verb(token, 1 if form.common else 3)))
    if before.is_("number"):
        return form.can_be("p") and not _mostly_verb(token, 1) and form.series == "past"
    if before.is_("preposition"):
        infinitive = before.norm == "zu" and form.can_be("n")
        return not infinitive and not (before.norm in PARTICLES and _mostly_verb(token, 3))
    return False


def _mostly_verb(token: Token, factor: int) -> bool:
    return load_parser().rank(token.norm) * factor < load_parser().rank(token.norm.capitalize())


def _first_person_fits(tokens: list[Token], index: int, form: VerbForm, *, nounlike: bool) -> bool:
    """ "wohn", "spiele" or "trag" with no "ich" beside it."""
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    following = verb_form(after.norm)
    verb_follows = bool(following and following.common and following.can_be("3"))
    subject_earlier = any(word.norm == "ich" for word in tokens[max(index - 8, 0) : index])
    if before.lemma == "heißen" or (
        verb_follows and not subject_earlier and name_kind(token.norm.capitalize()) in FIRST_NAMES
    ):
        return False
    opens = before.boundary or before.is_("interjection") or before.norm in {"bitte", "also", "so"}
    if opens and after.is_("stop", "comma"):
        plain = not nounlike or form.roles == "i" or after.raw in ",:"
        return plain and (form.common or before.norm == "bitte")
    if opens and not verb_follows:
        return (
            form.common or not nounlike or after.norm in _AFTER_IMPERATIVE or _opens_object(after)
        )
    if form.common and not nounlike:
        return True
    if after.is_("stop", "comma"):
        likely = (subject_earlier and not nounlike) or _lacks_its_verb(tokens, index)
        return likely and token.norm.endswith("e")
    closed_follows = CLOSED.get(after.norm) in {"preposition", "adverb", "determiner", "pronoun"}
    return form.common and closed_follows and before.kind != "verb" and not _is_adjective(before)


def _lacks_its_verb(tokens: list[Token], index: int) -> bool:
    """After "wenn ich …" a verb must come, however common the word is as a noun."""
    for back in range(index - 1, max(index - _LONGEST_CLAUSE, 0), -1):
        if tokens[back].is_("verb", "stop", "comma"):
            break
        if tokens[back].norm == "ich":
            return tokens[back - 1].is_("subordinator")
    return False


def _opens_object(token: Token) -> bool:
    return token.norm in {"den", "das", "die"} or DETERMINERS.get(token.norm) in POSSESSIVES


def _is_adjective(token: Token) -> bool:
    return token.kind is None and token.text.islower() and token.norm.endswith(ADJECTIVE_ENDINGS)


def _plural_fits(before: Token, after: Token, form: VerbForm) -> bool:
    """ "leben" and "spielen" are commoner as nouns, but not after their subject."""
    after_adjective = _is_adjective(before)
    return not after_adjective and not (before.finite and after.is_("stop")) and form.finite


def _attributive(token: Token, after: Token) -> bool:
    """ "feste Freundin": the vocabulary has the word with all endings of an adjective."""
    stem = token.norm.replace("iger", "ig").removesuffix("n").removesuffix("e")
    declined = stem != token.norm and all(load_parser().knows(stem + e) for e in ADJECTIVE_ENDINGS)
    open_noun = after.kind is None and after.norm not in CLOSED and _mostly_noun(after.norm)
    return declined and (open_noun or CLOSED.get(after.norm) == "time")


def _mostly_adjective(word: str) -> bool:
    """Capitalised within a name: "beim Roten Kreuz"."""
    return load_parser().rank(word) < _NAME_OVER_WORD * load_parser().rank(word.capitalize())


def _mostly_noun(word: str) -> bool:
    model = load_parser()
    return min(model.rank(word.title()), model.rank(word.upper())) <= model.rank(word)


def _looks_like_first_name(word: str) -> bool:
    model = load_parser()
    close = model.rank(word.capitalize()) < model.rank(word) * _NAME_OVER_WORD
    return close and name_kind(word.capitalize()) in FIRST_NAMES


def _is_noun(tokens: list[Token], index: int) -> bool:
    model = load_parser()
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    word = token.norm
    open_follows = after.kind is None and after.norm not in CLOSED
    if word in NAME_OPENERS and open_follows and (word != "neu" or before.is_("preposition")):
        return True
    undeclined = before.norm.startswith("ein") and open_follows and _mostly_noun(after.norm)
    undeclined = undeclined and model.rank(word) < 30_000 and model.knows(word + "es")
    if (_attributive(token, after) or undeclined) and not _looks_like_first_name(word):
        return False
    if min(model.rank(word), model.rank(word.title())) == UNKNOWN:
        prefixed = len(word) >= _SHORTEST_RARE_VERB and word.startswith(_VERB_PREFIXES)
        verbal = prefixed and word.endswith(("t", "te", "ten")) and after.boundary
        return before.is_("preposition", "determiner") or not (
            verbal or word.endswith(_ADJECTIVE_SUFFIXES)
        )
    following = verb_form(after.norm)
    closes = not open_follows or bool(following and following.common)
    if before.is_("determiner") and token.verb and token.verb.can_be("n") and closes:
        return True
    if _mostly_noun(word) or _looks_like_first_name(word):
        return True
    governed = before.is_("preposition") and before.norm not in {"zu", "als"}
    return closes and governed and before.norm not in PARTICLES - {"bei", "nach", "aus", "mit"}


def _is_acronym(word: str) -> bool:
    commoner = load_parser().rank(word.upper()) < load_parser().rank(word.title())
    return len(word) <= _LONGEST_ACRONYM and commoner and name_kind(word.title()) not in FIRST_NAMES


def _capitalised(token: Token) -> str:
    """The word as a noun or name, in the writer's own capitals if there are any."""
    if token.raw.endswith("."):
        return token.raw.capitalize()
    shouted = token.shouted or (token.raw.isupper() and load_parser().knows(token.raw.title()))
    if token.raw.lower() == token.norm and token.raw[0].isupper() and not shouted:
        return token.raw
    return "-".join(
        part.upper() if _is_acronym(part) else part.capitalize() for part in token.norm.split("-")
    )
