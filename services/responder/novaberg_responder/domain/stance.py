"""How she takes a message: what she may rely on of its feeling, and what she means to convey."""

import re

from novaberg_contracts.briefing import Briefing
from novaberg_contracts.emotions import ANLAESSE, NEUTRAL, OPPOSITE, Group, group_of, sector_of
from novaberg_contracts.perception import Perception
from novaberg_contracts.responder import Conveyed
from novaberg_contracts.segments import TELLING
from novaberg_responder.domain.claims import words_of
from novaberg_responder.domain.phrasebook import table

_YEARS_AGO = re.compile(
    r"\b(?:seit|vor|letzte[sn]|vorige[sn]) (?:\w+ ){0,2}jahr|\b(?:19|20[01])\d\d\b|schon lange",
    re.IGNORECASE,
)


def perceived(briefing: Briefing) -> Perception:
    return briefing.user.perception if briefing.user else Perception()


def sure_group(briefing: Briefing) -> Group:
    """Whether the news is good or bad; `neutral` where she cannot be sure."""
    felt = perceived(briefing)
    if felt.anlass and felt.anlass in ANLAESSE:
        return ANLAESSE[felt.anlass]
    return "neutral" if felt.sicher == "nichts" else group_of(felt.emotion)


def may_be_low(briefing: Briefing) -> bool:
    """Cheer needs more than the lack of a sure bad feeling."""
    return "negativ" in (sure_group(briefing), group_of(perceived(briefing).emotion))


def is_plain(briefing: Briefing) -> bool:
    """Whether she is sure that the message is a matter of fact."""
    felt = perceived(briefing)
    return (felt.emotion, felt.sicher, felt.anlass) == (NEUTRAL, "gefuehl", None)


def is_heavy(briefing: Briefing) -> bool:
    """Whether anything practical must step back."""
    return is_grave(briefing) or perceived(briefing).anlass in table("reactions")["wiegt_schwer"]


def is_serious(briefing: Briefing) -> bool:
    """Whether it speaks of an emergency or a grave illness, and may not be good news."""
    return _speaks_of(briefing, "ernste_woerter")


def tells_of_tears(briefing: Briefing) -> bool:
    return _speaks_of(briefing, "traenen")


def _speaks_of(briefing: Briefing, listed: str) -> bool:
    endings, felt = tuple(table("reactions")[listed]), perceived(briefing)
    is_named = any(word.endswith(endings) for word in words_of((briefing.text or "").lower()))
    return is_named and sure_group(briefing) != "positiv" and "humor" not in felt.intentionen


def admitted_feeling(briefing: Briefing) -> str | None:
    """The last feeling that the user says they have, unless she is sure of the opposite."""
    text, found = " ".join(words_of((briefing.text or "").lower())), dict[int, str]()
    rows = table("reactions")["gestanden"]
    for group in {"positiv", "negativ"} - {OPPOSITE.get(sure_group(briefing))}:
        for family, feeling in rows[group].items():
            found |= {m.end(): family for m in re.finditer(rows["satz"].format(feeling), text)}
    return found[max(found)] if found and "humor" not in perceived(briefing).intentionen else None


def is_personal(briefing: Briefing) -> bool:
    return not {"persoenlich", "verhaeltnis"}.isdisjoint(briefing.akte)


def only_asks_about_her(briefing: Briefing) -> bool:
    return is_personal(briefing) and len(briefing.segments) == 1


def only_asks_or_orders(briefing: Briefing) -> bool:
    """Then a feeling belongs to what is asked about, such as a quarrel long past."""
    if only_asks_about_her(briefing):
        return True
    acts = {segment.act for segment in briefing.segments}
    return bool(acts) and acts.isdisjoint({*TELLING, "chat", "world"})


def has_just_asked(briefing: Briefing) -> bool:
    return any(exchange.reply.rstrip().endswith("?") for exchange in briefing.exchanges[-1:])


def deaths(briefing: Briefing) -> tuple[bool, bool]:
    """Whether the message tells of a recent death, and of one that lies years back."""
    old = [
        bool(_YEARS_AGO.search(" ".join((c.ereignis.zeitausdruck or "", *c.belege[:1]))))
        for c in briefing.aussagen
        if c.ereignis and c.ereignis.art == "todesfall" and not c.ereignis.abgesagt
    ]
    return not all(old), any(old)


def is_grave(briefing: Briefing) -> bool:
    """Death and severe illness get no cheer, whatever feeling was perceived."""
    is_recent, is_old = deaths(briefing)
    felt, words = perceived(briefing), words_of((briefing.text or "").lower())
    is_named = any(word.endswith(tuple(table("echoes")["schwere_woerter"])) for word in words)
    is_light = "humor" in felt.intentionen or felt.anlass in table("reactions")["nicht_schwer"]
    return is_recent or (is_named and not (is_old or is_light or briefing.rollenspiel))


def conveyed(briefing: Briefing) -> Conveyed:
    rows, felt, group = table("reactions")["gemeint"], perceived(briefing), sure_group(briefing)
    if felt.gefahr:
        emotion, arousal = rows["gefahr"]
    elif only_asks_or_orders(briefing) or briefing.text is None:
        return Conveyed()
    elif is_grave(briefing) or (is_serious(briefing) and may_be_low(briefing)):
        emotion, arousal = rows["schwer"]
    elif felt.sicher == "gefuehl" and felt.emotion != NEUTRAL and group_of(felt.emotion) == group:
        emotion, arousal = rows["sektor"][(sector_of(felt.emotion) or 0) - 1]
    elif group != "neutral":
        emotion, arousal = rows[group]
    else:
        return Conveyed()
    return Conveyed(emotion=emotion, arousal=arousal)
