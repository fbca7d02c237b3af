"""How she takes what was said: a word on the news or the feeling, and what she took from it."""

from collections.abc import Mapping
from datetime import timedelta

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.emotions import ANLAESSE, NEUTRAL, OPPOSITE, group_of
from novaberg_contracts.segments import TELLING
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.phrasebook import Voice, capitalised, table
from novaberg_responder.domain.sentences import split_sentences
from novaberg_responder.domain.stance import (
    admitted_feeling,
    deaths,
    has_just_asked,
    is_grave,
    is_plain,
    is_serious,
    may_be_low,
    only_asks_or_orders,
    perceived,
    sure_group,
    tells_of_tears,
)
from novaberg_responder.engines.embedded.echoes import echo, introduction, life_event, taken_in
from novaberg_responder.engines.embedded.topics import other_person, subject_of, topic

STIRRED = 0.6
_OWN_REGISTER = ("formell", "jugendlich", "emotional")
_BESIDE_AN_EVENT = ("schuld", "bangen", "ueberlastet")
_INSTEAD_OF_AN_EVENT = ("entwarnung", "genesung", "gemischt", "gekraenkt", "vermissen")
_SAME_TALK = timedelta(hours=3)
_BARE, _SHORT = 3, 10
"""In words. A short message has one topic."""


def react(voice: Voice) -> list[str]:
    """To a message that asks and orders nothing. The sentences come in order of importance."""
    briefing = voice.briefing
    is_low = may_be_low(briefing)
    if apology := _apology(voice):
        return [apology, echo(voice, is_low=True) or voice.say("reactions.richtigstellen")]
    if hello := introduction(voice):
        return [hello, *filter(None, [_sympathy(voice) or echo(voice, is_low=is_low)])]
    if weighty := _to_an_event(voice, is_low=is_low):
        return weighty
    if _is_to_her(voice) and perceived(briefing).emotion == "dankbarkeit":
        return [voice.say("courtesies.dank")]
    sympathy = _sympathy(voice)
    if sympathy is None:
        if deaths(briefing)[1]:
            return [voice.say("reactions.lange_her")]
        return list(filter(None, [_good_luck(voice) or taken_in(voice) or _listening(voice)]))
    if deaths(briefing)[1] and not is_low:
        return [voice.say("news.gemischt.sagt")]
    # A recital of facts would spoil the word on the news.
    return [sympathy, *filter(None, [_course(voice) or _question(voice)])]


def aside(voice: Voice) -> list[str]:
    """Before an answer or an outcome she reacts only to what cannot be passed over."""
    briefing, felt = voice.briefing, perceived(voice.briefing)
    if any(outcome.agent == "direktiven" for outcome in briefing.ergebnis.auftraege):
        return []
    if apology := _apology(voice):
        return [apology]
    if only_asks_or_orders(briefing):
        return []
    if is_grave(briefing) and briefing.aussagen:
        return [life_event(voice, is_low=True) or voice.say("reactions.schwer")]
    is_stirred = felt.sicher == "gefuehl" and felt.arousal >= STIRRED and felt.emotion != NEUTRAL
    is_news = felt.anlass not in (None, *table("reactions")["beilaeufig"]) and not briefing.befunde
    return list(filter(None, [_sympathy(voice)])) if is_stirred or is_news else []


def recovery(voice: Voice) -> list[str]:
    """A quiet word when things look up again, even if the message itself shows no feeling."""
    user, key = voice.briefing.user, "reactions.haltung.erholung"
    is_due = user and user.vektor == "erholung" and "rueckblick" in user.mikro_bloecke
    return [voice.say(key)] if is_due and _goes_on(voice) and voice.is_fresh(key) else []


def _goes_on(voice: Voice) -> bool:
    """Days later, "eben" and "vorhin" would be wrong."""
    before = voice.briefing.zuletzt
    return before is None or voice.now - before <= _SAME_TALK


def _is_to_her(voice: Voice) -> bool:
    words = words_of((voice.briefing.text or "").lower())
    return not set(words).isdisjoint(table("reactions")["an_sie"])


def _apology(voice: Voice) -> str | None:
    felt = perceived(voice.briefing)
    if felt.anlass == "kritik":
        return voice.say("news.kritik.sagt")
    is_attack = felt.beziehungs_dynamik == "angriff"
    is_meant = felt.intent == "meta" or _is_to_her(voice)
    return voice.say("reactions.angriff") if is_attack and is_meant else None


def _to_an_event(voice: Voice, *, is_low: bool) -> list[str]:
    briefing, anlass = voice.briefing, perceived(voice.briefing).anlass
    if anlass in _INSTEAD_OF_AN_EVENT and not is_grave(briefing):
        return []
    event = life_event(voice, is_low=is_low)
    if not (event or is_grave(briefing)):
        return []
    more = _to_news(anlass, voice) if anlass in _BESIDE_AN_EVENT else None
    more = more and split_sentences(more)[-1]
    if is_grave(briefing):
        return [event or voice.say("reactions.schwer"), more or voice.say("reactions.beistand")]
    if anlass in table("reactions")["vor_dem_ereignis"]:
        lead = voice.say(f"reactions.vor_dem_ereignis.{anlass}")
        return [lead, *split_sentences(event or "")[-1:]]
    return list(filter(None, [event, more]))


def _awaits(briefing: Briefing) -> bool:
    """Whether something weighty is announced, such as an exam or a court date."""
    return any("weighty" in s.marks and s.is_asserted for s in briefing.segments)


def _good_luck(voice: Voice) -> str | None:
    """An offer to enter a weighty date must not be all that she says to it."""
    is_due = _awaits(voice.briefing) and voice.briefing.frage
    return voice.say("reactions.daumen") if is_due else None


def _sympathy(voice: Voice) -> str | None:
    """As particular as she can be sure of: the kind of news, the feeling, or only its group."""
    briefing, felt = voice.briefing, perceived(voice.briefing)
    group = sure_group(briefing)
    if group == "positiv" and felt.anlass != "vorfreude" and _awaits(briefing) and briefing.frage:
        # It is too early to cheer.
        return _good_luck(voice)
    is_light = felt.anlass in table("reactions")["laestig"]
    is_unclear = group == "neutral" and not is_plain(briefing)
    if (is_serious(briefing) and (is_light or is_unclear)) or (
        is_light and voice.has_just_sympathised
    ):
        return voice.say("reactions.ernst")
    if tells_of_tears(briefing) and (is_light or is_unclear):
        return voice.say("reactions.bewegt")
    if felt.anlass and (said := _to_news(felt.anlass, voice)):
        return said
    if group == "negativ" and _awaits(briefing):
        return _to_news("bangen", voice)
    if felt.sicher == "gefuehl" and felt.emotion != NEUTRAL and group_of(felt.emotion) == group:
        return _to_feeling(felt.emotion, voice)
    if family := admitted_feeling(briefing):
        return voice.say(f"reactions.gefuehl.{family}")
    return None if group == "neutral" else voice.say(f"reactions.gruppe.{group}")


def _to_news(anlass: str, voice: Voice) -> str | None:
    row = table("news").get(anlass, {})
    wem, key = _particular(row, voice)
    key = f"news.{anlass}.{key}"
    if not row:
        return None
    if not voice.has_spare(key) and ANLAESSE[anlass] != "neutral":
        return voice.say(f"reactions.gruppe.{ANLAESSE[anlass]}")
    said, opening = voice.say(key, wem=wem), f"reactions.ausruf.{ANLAESSE[anlass]}"
    if voice.stil not in table("reactions")["ausruf"].get(ANLAESSE[anlass], ()):
        return said
    # The opening takes the place of a first sentence, and of an "Ach" or "Oh".
    last = split_sentences(said)[-1]
    first, _, rest = last.partition(", ")
    is_opened = first.split()[0] in table("reactions")["ausrufe"] and bool(rest)
    return f"{voice.say(opening)} {capitalised(rest) if is_opened else last}"


def _particular(row: Mapping[str, object], voice: Voice) -> tuple[str | None, str]:
    """Whom or what the news is about, where that is beyond doubt, and the wording for it."""
    text = voice.briefing.text or ""
    if "mit" in row and (wem := other_person(voice.briefing)):
        return wem, "mit"
    if "fuer" in row and (wem := subject_of(voice.briefing)):
        return wem, "fuer"
    if "thema" in row and len(words_of(text)) <= _SHORT and (matter := topic(text)):
        return matter, "thema"
    return None, "sagt"


def _to_feeling(emotion: str, voice: Voice) -> str:
    family, text = table("reactions")["familie"][emotion], voice.briefing.text or ""
    key = f"reactions.thema.{family}"
    has_one_topic = len(words_of(text)) <= _SHORT and family in table("reactions")["thema"]
    matter = topic(text) if has_one_topic and voice.stil not in _OWN_REGISTER else None
    if matter and voice.is_fresh(key):
        return voice.say(key, wem=matter)
    return voice.say(f"reactions.gefuehl.{family}")


def _course(voice: Voice) -> str | None:
    """A word on how the last messages have gone, or on her own mood if it is far from this one."""
    user, nova = voice.briefing.user, voice.briefing.nova
    is_long = len(words_of(voice.briefing.text or "")) > _SHORT
    if user is None or user.perception.sicher != "gefuehl" or is_long or not _goes_on(voice):
        return None
    group = group_of(user.perception.emotion)
    if user.vektor in table("reactions")["passt"][group]:
        key = f"reactions.haltung.{user.vektor}"
    elif nova.konflikt and OPPOSITE.get(group) in {group_of(w.emotion) for w in nova.verlauf}:
        key = f"reactions.konflikt.{group}"
    else:
        return None
    return voice.say(key) if voice.is_fresh(key) else None


def _question(voice: Voice) -> str | None:
    """Only about the matter itself, and only if none of her last replies asked anything."""
    briefing, anlass = voice.briefing, perceived(voice.briefing).anlass
    has_asked = any("?" in exchange.reply for exchange in briefing.exchanges)
    is_taken = briefing.frage or briefing.recalled.follow_up
    is_wanted = manner_of(briefing.standing.direktiven).fragen and not (has_asked or is_taken)
    is_known = "fragt" in table("news").get(anlass or "", {})
    return voice.say(f"news.{anlass}.fragt") if is_wanted and is_known else None


def _listening(voice: Voice) -> str | None:
    briefing = voice.briefing
    words = words_of((briefing.text or "").lower())
    if briefing.frage:
        return None
    if not words:
        return voice.say("reactions.wortlos")
    if len(words) == 1 and words[0].isdigit() and not has_just_asked(briefing):
        return voice.say("reactions.ohne_bezug")
    tells = any(segment.act in TELLING for segment in briefing.segments)
    if words[0] in table("reactions")["frageworte"] and len(words) > _BARE and not tells:
        return voice.say("answers.ratlos")
    if better := recovery(voice):
        return better[0]
    # A guess at the feeling picks only among sounds that would fit any message.
    guess = "negativ" if may_be_low(briefing) else group_of(perceived(briefing).emotion)
    if guess != "positiv" and voice.has_just_sympathised:
        return voice.say("reactions.zuhoeren.dabei")
    if not tells or len(words) <= _BARE:
        return voice.say("reactions.knapp")
    if is_plain(briefing):
        return voice.say("reactions.zuhoeren.sachlich")
    return voice.say(f"reactions.zuhoeren.{guess}")
