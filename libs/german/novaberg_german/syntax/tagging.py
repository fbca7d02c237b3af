"""Gives every word its class: spaCy tags the open words, and context settles the closed ones."""

from collections import defaultdict

from novaberg_german.syntax.casing import ADJECTIVE_ENDINGS, without_genitive
from novaberg_german.syntax.clauses import WordClass
from novaberg_german.syntax.lexicon import (
    ARTICLES,
    DETERMINERS,
    FIRST_NAMES,
    GREETINGS,
    NAME_OPENERS,
    NOMINATIVES,
    POSSESSIVES,
    SHORT_NOUNS,
    name_kind,
)
from novaberg_german.syntax.model import UNKNOWN, load_parser
from novaberg_german.syntax.quantifiers import settle_floating
from novaberg_german.syntax.tokens import Token, at
from novaberg_german.syntax.verbs import NEED_COMPLEMENT

_WINDOW = 14
"""How far a word looks ahead for its verb. It keeps the time linear."""
_EVERYDAY_NOUN = 8_000
_LONGEST_QUOTED_NAME = 4
_NAMING = frozenset({"heißen", "nennen", "namens"})
_ALSO_SUBORDINATORS = frozenset({"als", "seit", "bis", "da"})
_NOMINATIVE_DETERMINERS = frozenset(
    {"mein", "meine", "unser", "unsere", "ein", "eine", "der", "die", "das"}
)
_ALSO_ADVERBS = frozenset({"damit", "seitdem", "während"})


def tag(tokens: list[Token]) -> None:
    tagged = load_parser().tag([token.text for token in tokens])
    for index, (token, stts) in enumerate(zip(tokens, tagged, strict=True)):
        if token.kind is None:
            token.kind = _open_class(tokens, index, stts)
            token.lemma = _lemma(token)
    _unquote_names(tokens)
    for index in range(len(tokens)):
        _find_name(tokens, index)
    for index in reversed(range(len(tokens))):
        _settle(tokens, index)
    settle_floating(tokens)


def _open_class(tokens: list[Token], index: int, stts: str) -> WordClass:
    token = tokens[index]
    if not token.text.islower():
        return "name" if _is_name(tokens, index, stts) else "noun"
    if token.verb and stts.startswith("V") and not at(tokens, index - 1).is_("determiner"):
        return "verb" if token.verb.roles != "1i" else "adjective"
    return "adjective"


def _is_name(tokens: list[Token], index: int, stts: str) -> bool:
    before, token = at(tokens, index - 1), tokens[index]
    model, kind = load_parser(), name_kind(token.text)
    if token.norm in SHORT_NOUNS and before.is_("determiner"):
        return False
    if before.is_("name") and before.norm in NAME_OPENERS:
        return True
    if token.norm in NAME_OPENERS and not before.is_("determiner"):
        return at(tokens, index + 1).text[:1].isupper()
    article = at(tokens, index - 1 - (_is_declined(before) and kind not in FIRST_NAMES))
    if DETERMINERS.get(article.norm) in {"ein", "kein"} or _is_feminine_noun(token.text):
        return False
    if DETERMINERS.get(before.norm) in POSSESSIVES:
        return kind in FIRST_NAMES and not at(tokens, index + 1).text[:1].isupper()
    if model.rank(token.text) == UNKNOWN:
        return not _is_compound(token.norm)
    if kind == "pet" and before.is_("determiner", "number"):
        return False
    if stts == "NN" and kind not in FIRST_NAMES and model.rank(token.text) < _EVERYDAY_NOUN:
        return kind == "place" and not before.is_("determiner", "name")
    if kind is None:
        return stts == "NE" or token.text.isupper()
    return kind != "common" and (stts == "NE" or kind in FIRST_NAMES or not _declines(token.text))


def _is_feminine_noun(word: str) -> bool:
    model = load_parser()
    return (
        word.endswith("in")
        and len(word) > 7
        and (model.knows(word + "nen") or model.knows(word[:-2]))
    )


def _declines(word: str) -> bool:
    return any(load_parser().rank(word + ending) < 100_000 for ending in ("n", "en", "e", "es"))


def _is_compound(word: str) -> bool:
    model = load_parser()
    last = word.rpartition("-")[2]
    if last != word and model.rank(last.upper()) < model.rank(last.capitalize()):
        return True
    tails = (word[cut:].capitalize() for cut in range(3, min(len(word) - 3, 30)))
    return any(model.rank(t) < 40_000 and name_kind(t) in {None, "common"} for t in tails)


def _lemma(token: Token) -> str:
    """A name's lemma is what it would be without a genitive ending."""
    model = load_parser()
    if token.kind == "verb" and token.verb:
        return token.verb.lemma
    if token.kind != "name":
        return token.text
    if token.text.endswith(("'", "’", "'s", "’s")):
        return without_genitive(token.text)
    stem = token.text.removesuffix("s")
    return stem if model.rank(stem) <= model.rank(token.text) else token.text


def _unquote_names(tokens: list[Token]) -> None:
    """Quotation marks around a few words with no verb mark a name, not somebody's speech."""
    quotations: dict[int, list[Token]] = defaultdict(list)
    for token in tokens:
        quotations[token.quote].append(token)
    for number, words in quotations.items():
        spoken = len(words) > 1 and any(word.finite for word in words)
        if number and len(words) <= _LONGEST_QUOTED_NAME and not spoken:
            for word in words:
                word.quote = 0
                if word.is_("noun", "adjective", "verb"):
                    _make_name(word)


def _make_name(token: Token) -> None:
    if not token.known:
        as_typed = token.raw[0].isupper() and not token.shouted
        token.text = token.lemma = token.raw if as_typed else token.raw.title()
    token.kind = "name"


def _find_name(tokens: list[Token], index: int) -> None:
    """Places where any word is a name: "heißt Ernst", "meine Tante Rosa wohnt"."""
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    if before.norm in GREETINGS and token.is_("name") and not after.is_("verb", "noun"):
        token.kind = "interjection"
    elif _ends_mention(tokens, index):
        _make_name(token)
    elif _joins_names(tokens, index):
        before.kind = token.kind = after.kind = "name"
        before.person = 0
    elif not token.is_("adjective", "time", "interjection") or after.nominal:
        return
    elif _follows_naming(tokens, index) and (after.boundary or after.is_("pronoun", "verb")):
        _make_name(token)
    elif before.nominal and after.can_be("3") and not at(tokens, index + 2).boundary:
        first = index - 2 - (before.is_("name") and at(tokens, index - 2).is_("noun"))
        possessed = DETERMINERS.get(at(tokens, first).norm) in POSSESSIVES
        inside = at(tokens, first - 1).is_("verb", "subordinator", "interrogative", "preposition")
        if possessed and not inside and not token.is_("interjection"):
            _make_name(token)


def _ends_mention(tokens: list[Token], index: int) -> bool:
    """The last word of a mention is a name if a noun came before it: "meine Ratte Knödel"."""
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    closes = token.person and token.person == before.person != after.person
    # "… ist Koch und meine Tante Ärztin" leaves out its verb.
    is_gapped = at(tokens, index - 3).norm == "und" and after.boundary
    closes = closes and not (is_gapped and any(t.norm == "ist" for t in tokens[:index][-8:]))
    return bool(closes) and token.is_("noun", "adjective", "interjection") and before.is_("noun")


def _joins_names(tokens: list[Token], index: int) -> bool:
    """ "bei Ernst & Young", "Element of Crime"."""
    word, after = tokens[index].norm, at(tokens, index + 1)
    firm = word in {"&", "+"} and at(tokens, index - 2).norm == "bei"
    english = word in {"of", "the", "and"} and at(tokens, index - 1).nominal
    return (firm and after.is_("noun", "name", "adjective")) or (english and after.nominal)


def _follows_naming(tokens: list[Token], index: int) -> bool:
    for token in reversed(tokens[max(index - 5, 0) : index]):
        if token.lemma in _NAMING:
            return True
        if not token.is_("adverb", "pronoun") and token.norm != "alle":
            break
    return False


def _settle(tokens: list[Token], index: int) -> None:
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    if token.is_("determiner"):
        _settle_determiner(tokens, index)
    elif token.is_("interrogative") and not _opens_question(tokens, index):
        compares = token.norm == "wie" and after.lemma == "ein"
        token.kind = "pronoun" if token.norm == "was" else "preposition" if compares else "adverb"
    elif token.norm in _ALSO_SUBORDINATORS and _opens_subject(before, after):
        if (not before.finite or after.norm in NOMINATIVES) and _verb_is_final(tokens, index):
            token.kind = "subordinator"
    elif token.norm in _ALSO_ADVERBS and not _verb_is_final(tokens, index):
        token.kind = "adverb"
    elif token.norm == "morgen" and before.norm in {"guten", "heute"}:
        token.kind = "time"
    elif token.norm == "beide" and before.boundary and after.can_be("p"):
        token.kind = "pronoun"
    elif token.norm in {"alter", "super", "mega"} and before.is_("determiner"):
        token.kind = "adjective"


def _opens_subject(before: Token, word: Token) -> bool:
    named = word.norm in _NOMINATIVE_DETERMINERS or word.is_("name")
    return word.norm in {*NOMINATIVES, "sie"} or (named and before.boundary)


def _settle_determiner(tokens: list[Token], index: int) -> None:
    before, token, after = at(tokens, index - 1), tokens[index], at(tokens, index + 1)
    token.lemma = DETERMINERS[token.norm]
    if token.norm in ARTICLES and _verb_is_final(tokens, index):
        host = index - 1 - before.is_("preposition")
        paused = at(tokens, host).raw == ","
        follows_noun = at(tokens, host - paused).nominal or before.norm in {"jemand", "jemanden"}
        inserted = at(
            tokens, (_next_verb(tokens, index) or index) + 1
        ).finite and not _in_subordinate(tokens, index)
        if follows_noun and (
            paused or (host == index - 1 and (_verb_came(tokens, index) or inserted))
        ):
            token.kind, token.relative = "pronoun", True
            return
        named = after.is_("name", "pronoun") or after.norm.startswith("mein")
        if (
            follows_noun
            and before.is_("preposition")
            and named
            and (_verb_came(tokens, index) or inserted)
        ):
            token.kind, token.relative = "pronoun", True
            return
        if _is_detached_relative(tokens, index):
            token.kind, token.relative = "pronoun", True
            return
        if token.norm == "das" and not before.is_("preposition") and _verb_came(tokens, index):
            token.kind, token.norm, token.text = "subordinator", "dass", "dass"
            return
    if not _opens_phrase(tokens, index + 1):
        separable: WordClass = "adverb" if after.norm in {"bisschen", "wenig"} else "particle"
        token.kind = separable if token.norm == "ein" else "pronoun"


def _is_detached_relative(tokens: list[Token], index: int) -> bool:
    """ "Ich habe Ida besucht, die in Ulm wohnt", but not "…, die Sonne scheint"."""
    before, verb = at(tokens, index - 1), _next_verb(tokens, index)
    set_off = before.raw == "," or (before.can_be("d") and _verb_came(tokens, index - 1))
    if verb is None or tokens[index].norm == "das" or not (set_off and _verb_came(tokens, index)):
        return False
    if _opens_phrase(tokens, index + 1):
        return tokens[verb].lemma in NEED_COMPLEMENT and at(tokens, verb - 1).nominal
    return True


def _is_declined(token: Token) -> bool:
    return token.is_("adjective") and token.norm.endswith(ADJECTIVE_ENDINGS)


def _opens_phrase(tokens: list[Token], index: int) -> bool:
    word, after = at(tokens, index), at(tokens, index + 1)
    graded = word.is_("adverb", "adjective") and _is_declined(after)
    graded |= (
        word.is_("adjective") and after.nominal and at(tokens, index - 1).norm.startswith("ein")
    )
    return graded or _is_declined(word) or word.is_("noun", "name", "time", "number")


def _verb_came(tokens: list[Token], index: int) -> bool:
    """Whether the clause that this word stands in has its verb already."""
    for token in reversed(tokens[max(index - _WINDOW, 0) : index]):
        if token.finite or token.is_("stop", "subordinator", "interrogative") or token.relative:
            return token.finite
    return False


def _in_subordinate(tokens: list[Token], index: int) -> bool:
    marks = [
        t
        for t in tokens[max(index - _WINDOW, 0) : index]
        if t.is_("stop", "subordinator", "interrogative")
    ]
    return bool(marks) and not marks[-1].is_("stop")


def _next_verb(tokens: list[Token], index: int) -> int | None:
    for ahead in range(index + 1, index + _WINDOW):
        token = at(tokens, ahead)
        if token.is_("stop", "comma", "subordinator", "interrogative"):
            break
        if token.finite:
            return ahead
    return None


def _verb_is_final(tokens: list[Token], index: int) -> bool:
    """Whether the words from here on have the order of a subordinate clause."""
    verb = _next_verb(tokens, index)
    if verb is None or verb == index + 1:
        return False
    after = at(tokens, verb + 1)
    if tokens[verb].can_be("nd") and not after.finite:
        plural = tokens[index].norm == "die" and not _opens_phrase(tokens, index + 1)
        agrees = tokens[verb].can_be("3p" if plural else "3")
        return at(tokens, index - 1).raw == "," and after.boundary and agrees
    return after.boundary or after.finite


def _opens_question(tokens: list[Token], index: int) -> bool:
    """ "was" and "wie" also mean "etwas" and "like"."""
    token, verb = tokens[index], _next_verb(tokens, index)
    if token.norm not in {"was", "wie"}:
        return True
    if verb is None:
        return at(tokens, index - 1).boundary and at(tokens, index + 1).is_("stop")
    between = tokens[index + 1 : verb]
    if len(between) <= 1 or between[0].norm in {"viel", "viele", "für"}:
        return not (tokens[verb].can_be("n") and at(tokens, verb + 1).boundary and not between)
    ends = at(tokens, verb + 1).boundary or at(tokens, verb + 1).is_("verb")
    return ends and not between[0].is_("adjective")
