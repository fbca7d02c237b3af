"""The embedded draft: a greeting, a reaction, the answers, a goodbye."""

from novaberg_contracts.emotions import NOTFALL
from novaberg_german.text.set_phrases import asks_her
from novaberg_responder.domain.draft import Draft, DraftRequest
from novaberg_responder.domain.german.polite import polite
from novaberg_responder.domain.manner import Manner, following, manner_of
from novaberg_responder.domain.outcomes import report
from novaberg_responder.domain.phrasebook import Voice, table
from novaberg_responder.domain.sentences import split_sentences
from novaberg_responder.domain.stance import is_grave, is_heavy, only_asks_about_her, sure_group
from novaberg_responder.engines.embedded.answers import answer
from novaberg_responder.engines.embedded.courtesies import greet, reply_to_acts, take_leave
from novaberg_responder.engines.embedded.echoes import taken_in
from novaberg_responder.engines.embedded.english import in_english
from novaberg_responder.engines.embedded.hearing import MARKED, as_meant
from novaberg_responder.engines.embedded.reactions import STIRRED, aside, react, recovery

USUAL_LENGTH = 4
NICKNAME_FITS = 60
_AFTERTHOUGHTS = ("merkangebot", "luecke")


def compose(request: DraftRequest) -> Draft:
    request = as_meant(request)
    if request.is_english:
        return in_english(request)
    voice, manner = Voice(request), manner_of(request.briefing.standing.direktiven)
    if request.perception.gefahr:
        said, afterwards = _in_danger(request, voice), []
    else:
        said, afterwards = _converse(request, voice, manner), _limits(voice)
        said = _adorned(said, request, manner)
        if request.briefing.ergebnis.zusammengelegt:
            # The answer that waited for the merge follows its confirmation.
            said, afterwards = [], [*said, *afterwards]
    texts = map(polite, said) if manner.siezen else said
    return Draft(
        saetze=tuple(sentence for text in texts for sentence in split_sentences(text)),
        nachsaetze=tuple(afterwards),
        wendungen=tuple(voice.used),
    )


def _in_danger(request: DraftRequest, voice: Voice) -> list[str]:
    """A medic may need what she knows. Someone who wants to die is not told where the pills are."""
    if request.perception.anlass != NOTFALL:
        return [voice.say("reactions.gefahr"), voice.say("reactions.hilfe")]
    known = (finding for finding in request.briefing.befunde if finding.status == "gedeckt")
    return [
        voice.say("reactions.notfall"),
        *(s for finding in known for s in answer(finding, voice)),
    ]


def _converse(request: DraftRequest, voice: Voice, manner: Manner) -> list[str]:
    briefing = request.briefing
    answers = list(dict.fromkeys(s for finding in briefing.befunde for s in answer(finding, voice)))
    # An offer or a question about a detail follows a reaction; any other stands for the answer.
    is_asking_back = briefing.frage is not None and briefing.frage.art not in _AFTERTHOUGHTS
    if briefing.frage and briefing.frage.art == "zusammenlegen":
        is_asking_back = not (briefing.aussagen or request.perception.arousal >= STIRRED)
    is_answered = bool(answers or report(Voice(request))) or is_asking_back
    body = [*answers, *reply_to_acts(voice, manner, is_answered=is_answered)]
    reaction = _reaction(request, voice, is_answered=is_answered, has_body=bool(body))

    length = briefing.user.max_saetze if briefing.user else USUAL_LENGTH
    room = 1 if manner.kurz else max(1, length - len(body) - bool(briefing.frage))
    said = [*reaction[:room], *body]
    if "dank" in briefing.akte and not (reaction or is_answered or manner.kurz):
        said += recovery(voice)
    if "abschied" in briefing.akte:
        said = [*(s for s in said if not s.endswith("?")), take_leave(voice, manner)]
    elif "gruss" in briefing.akte:
        is_alone = not (said or is_answered or briefing.frage or manner.kurz)
        said = [*greet(request, voice, manner, is_alone=is_alone), *said]
    return said


def _reaction(
    request: DraftRequest, voice: Voice, *, is_answered: bool, has_body: bool
) -> list[str]:
    briefing = request.briefing
    is_low = sure_group(briefing) == "negativ"
    if is_answered:
        return aside(voice)
    if only_asks_about_her(briefing):
        return []
    if has_body:
        if is_low and ("rat" in briefing.akte or request.perception.arousal >= MARKED):
            return react(voice)[:1]
        return aside(voice) or list(filter(None, [taken_in(voice)]))
    if briefing.rollenspiel and not is_heavy(briefing):
        return [voice.say("courtesies.freitext")]
    if "sachlage" in briefing.failed and not is_low:
        return [voice.say("answers.unverstanden")]
    if briefing.aussagen or is_low or is_grave(briefing):
        is_repeated = (
            briefing.frage and briefing.frage.art == "merkangebot" and not briefing.frage.termin
        )
        return [] if is_repeated and not is_low else react(voice)
    if {"gruss", "abschied"} & set(briefing.akte):
        return aside(voice) or list(filter(None, [taken_in(voice)]))
    text = briefing.text or ""
    is_asked = text.rstrip().endswith("?") or (len(briefing.segments) == 1 and asks_her(text))
    if is_asked and not briefing.frage:
        return [voice.say("answers.ratlos")]
    return react(voice)


def _limits(voice: Voice) -> list[str]:
    """A rule or description that was just stored, but that only a language model can follow."""
    said = []
    for outcome in voice.briefing.ergebnis.auftraege:
        is_new = outcome.geaendert and not outcome.action.startswith("delete")
        if is_new and outcome.agent == "charakter":
            said.append(voice.say("courtesies.charakter_ohne_modell"))
        elif is_new and any(following(Manner(), a.text) is None for a in outcome.anweisungen):
            said.append(voice.say("courtesies.regel_ohne_modell"))
    return said


def _adorned(said: list[str], request: DraftRequest, manner: Manner) -> list[str]:
    """The nickname in every third reply, and an emoji if the user wants them."""
    if not said:
        return said
    first, name = said[0], manner.nickname
    is_short = len(first) <= NICKNAME_FITS and first[-1] in ".!?" and "„" not in first
    if name and request.turn % 3 == 0 and is_short and name not in " ".join(said):
        first = f"{first[:-1]}, {name}{first[-1]}"
    said = [first, *said[1:]]
    if manner.emojis and not is_grave(request.briefing):
        emojis = table("manner")["zeichen"][sure_group(request.briefing)]
        said[-1] += f" {emojis[request.turn % len(emojis)]}"
    return said
