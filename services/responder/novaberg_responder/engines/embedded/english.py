"""What code says to someone who writes English."""

import re

from novaberg_contracts.segments import TELLING
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.sentences import split_sentences
from novaberg_responder.domain.stance import is_heavy, sure_group
from novaberg_responder.domain.tasks import is_order
from novaberg_responder.engines.embedded.answers import answer


def in_english(request: DraftRequest) -> Draft:
    briefing, voice = request.briefing, Voice(request)
    answers = list(dict.fromkeys(s for finding in briefing.befunde for s in answer(finding, voice)))
    if request.perception.gefahr:
        said = [voice.say("english.danger")]
    elif answers or report(Voice(request)):
        said = answers
    elif briefing.frage:
        said = _felt(voice) if briefing.frage.art == "merkangebot" else []
    elif is_order(briefing):
        said = [voice.say("english.not_understood")]
    else:
        said = _small_talk(voice)
    saetze = tuple(sentence for text in said for sentence in split_sentences(text))
    return Draft(saetze=saetze, wendungen=tuple(voice.used))


def _small_talk(voice: Voice) -> list[str]:
    briefing = voice.briefing
    text = (briefing.text or "").lower().replace("’", "'")
    acts = [act for act, pattern in table("english")["cues"].items() if re.search(pattern, text)]
    said = {act: voice.say(f"english.says.{act}", name=briefing.character.name) for act in acts}
    hello, bye = said.pop("hello", None), said.pop("bye", None)
    tells = any(segment.act in TELLING for segment in briefing.segments)
    asks = text.rstrip().endswith("?") or any(s.act == "world" for s in briefing.segments)
    body = [*(_felt(voice) if tells or not acts else ()), *said.values()]
    if asks and not said:
        body = [*(body if tells else ()), voice.say("english.needs_model")]
    return list(filter(None, [hello, *body, bye])) or [voice.say("english.listening")]


def _felt(voice: Voice) -> list[str]:
    """No fact is told back, as the reader knows only German."""
    briefing = voice.briefing
    key = "heavy" if is_heavy(briefing) else sure_group(briefing)
    return [voice.say(f"english.felt.{key}")] if key in table("english")["felt"] else []
