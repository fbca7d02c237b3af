"""How she takes what was said: to its content, to the feeling, and to the way that it has gone."""

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.ei_calc import UserState
from novaberg_contracts.emotions import group_of
from novaberg_contracts.perception import Perception
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.engines.embedded.echoes import echo, is_grave, life_event
from novaberg_responder.engines.embedded.topics import subject_matter

MARKED = 0.5
STIRRED = 0.6
OPPOSITE = {"positiv": "negativ", "negativ": "positiv"}
OWN_REGISTER = ("formell", "jugendlich", "emotional")
CALM_FEELINGS = ("neutral", "neugierig", "verwundert", "zufriedenheit")


def react(voice: Voice) -> list[str]:
    """To a message that asks and orders nothing. The sentences come in order of importance."""
    briefing = voice.briefing
    user = briefing.user or UserState(perception=Perception())
    if user.perception.beziehungs_dynamik == "angriff":
        return [voice.say("reactions.angriff"), voice.say("reactions.angriff_weiter")]
    emotion = user.perception.emotion
    is_low = group_of(emotion) == "negativ"
    event = life_event(voice, is_low=is_low)
    if is_grave(briefing):
        return [event or voice.say("reactions.schwer"), voice.say("reactions.beistand")]
    if event:
        return [event]
    is_mild = emotion in CALM_FEELINGS or user.perception.arousal < STIRRED
    if is_mild and (said := echo(voice, is_low=is_low)):
        return [said]
    words = set(words_of((briefing.text or "").lower()))
    if emotion == "dankbarkeit" and words & set(table("reactions")["an_sie"]):
        return [voice.say("courtesies.dank")]
    if emotion == "neutral":
        return recovery(voice) or [_listening(voice)]
    feeling = _feeling(emotion, voice)
    if not is_low and (said := echo(voice, is_low=True)):
        return [feeling, said]
    return [feeling, *_stance(user, voice)]


def aside(voice: Voice) -> list[str]:
    """Before an answer or an outcome she reacts only to what cannot be passed over."""
    briefing = voice.briefing
    perception = briefing.user.perception if briefing.user else Perception()
    if perception.beziehungs_dynamik == "angriff":
        return [voice.say("reactions.angriff")]
    if is_grave(briefing) and briefing.aussagen:
        return [life_event(voice, is_low=True) or voice.say("reactions.schwer")]
    is_upset = group_of(perception.emotion) == "negativ" and perception.arousal >= STIRRED
    if is_upset and "emotionaler_ausdruck" in perception.intentionen:
        return [voice.say(f"reactions.gefuehl.{_family(perception.emotion)}")]
    return []


def _family(emotion: str) -> str:
    return str(table("reactions")["familie"][emotion])


def _feeling(emotion: str, voice: Voice) -> str:
    family, matter = _family(emotion), subject_matter(voice.briefing)
    is_plain_spoken = voice.stil not in OWN_REGISTER
    key = f"reactions.thema.{family}"
    if matter and is_plain_spoken and family in table("reactions")["thema"] and voice.is_fresh(key):
        return voice.say(key, wem=matter)
    return voice.say(f"reactions.gefuehl.{family}")


def recovery(voice: Voice) -> list[str]:
    """A quiet word when things look up again, even if the message itself shows no feeling."""
    user = voice.briefing.user
    if user is None:
        return []
    key = f"reactions.haltung.{user.vektor}"
    is_due = (
        user.vektor == "erholung" and "rueckblick" in user.mikro_bloecke and voice.is_fresh(key)
    )
    return [voice.say(key)] if is_due and not voice.briefing.aussagen else []


def _stance(user: UserState, voice: Voice) -> list[str]:
    """What EI-MIKRO asks for, then her own feeling, then an invitation if there is room."""
    blocks, nova = user.mikro_bloecke, voice.briefing.nova
    group = group_of(user.perception.emotion)
    needs = [block for block in blocks if block.startswith("intention_") and group == "negativ"]
    keys = [f"reactions.{block.replace('_', '.')}" for block in needs]
    is_marked = user.perception.arousal >= MARKED or user.vektor in ("spirale", "erholung")
    if is_marked and user.vektor in table("reactions")["passt"][group]:
        keys += _course(user, voice)
    elif nova.konflikt and OPPOSITE.get(group) in {group_of(w.emotion) for w in nova.verlauf}:
        keys.append(f"reactions.konflikt.{group}")
    if "beziehung_vertrauen" in blocks and group == "negativ":
        keys.append("reactions.vertrauen")
    said = [voice.say(key) for key in list(filter(voice.is_fresh, keys))[:2]]
    is_open = not {"laenge_knapp", "beziehung_distanz", "anti_therapeut"} & set(blocks)
    if not said and is_open and not voice.briefing.frage:
        depth = "tief" if nova.raum.tiefe >= 0.5 and group == "negativ" else group
        said.append(voice.say(f"reactions.einladung.{depth}"))
    return said


def _course(user: UserState, voice: Voice) -> list[str]:
    """The key of her word on how things have gone. A fall is remarked on once."""
    stance, look_back = (f"reactions.{kind}.{user.vektor}" for kind in ("haltung", "rueckblick"))
    if user.vektor == "absturz" and not (voice.is_fresh(stance) and voice.is_fresh(look_back)):
        return []
    looks_back = "rueckblick" in user.mikro_bloecke and voice.is_fresh(look_back)
    return [look_back if looks_back else stance]


def _listening(voice: Voice) -> str:
    briefing: Briefing = voice.briefing
    words = words_of(briefing.text or "")
    if not words:
        return voice.say("reactions.wortlos")
    if briefing.frage or len(words) < 3:
        return voice.say("reactions.knapp")
    matter = subject_matter(briefing)
    # Without a feeling to go by, only the user's own people and things are worth taking up.
    if matter and not matter.startswith(("dem ", "der ", "den ")):
        return voice.say("reactions.thema.neutral", wem=matter)
    return voice.say("reactions.gefuehl.neutral")
