"""Which of a model's sentences are shown, and when it has said enough."""

import asyncio
import re

from novaberg_german.syntax.lexicon import is_common_first_name
from novaberg_german.text.words import content_words, words
from novaberg_responder.domain.assembly import Censor
from novaberg_responder.domain.draft import DraftRequest
from novaberg_responder.domain.manner import manner_of
from novaberg_responder.domain.phrasebook import capitalised
from novaberg_responder.domain.sentences import is_question
from novaberg_responder.domain.stance import may_be_low
from novaberg_responder.engines.llm.grounding import Grounds
from novaberg_responder.engines.llm.notes import Setting, wording
from novaberg_responder.engines.llm.prompt import Prompt

_LONGEST_REACTION, _LONGEST_ANSWER = 4, 6
"""In sentences of talk. A small model gets half, and does not stop when it is told to."""
_EXCLAMATION = 3
"""So few words do not count as a sentence."""
_RETOLD = 0.65
_ADDRESS = re.compile(
    r", (\w+)(?=[.!?]+\s*$)|^(\w+), (?=ich|du|das)|(?:(?<=^Oh)|(?<=^Ach)|(?<=^Hey)) (\w+)(?=[,!])"
)


class Speech:
    """What the model has said so far, and whether that is enough."""

    def __init__(self, request: DraftRequest, setting: Setting, prompt: Prompt) -> None:
        briefing, task = request.briefing, setting.task
        self.written: list[str] = []
        self.shown: list[str] = []
        self.invented: list[str] = []
        self._task, self._may_ask, self._heard = task, setting.may_ask, 0
        self._censor, self._grounds = Censor(request), Grounds(prompt.text)
        self._prompt, self._is_in_notes = prompt.text, False
        self._message = set(content_words(briefing.text or ""))
        self._is_english = request.is_english
        self._said_before = " ".join(exchange.reply for exchange in briefing.exchanges)
        people = (o.entity for o in briefing.objekte if o.entity and o.entity.link)
        self._name = briefing.character.name
        self._is_small = setting.is_slow and task == "talk" and not briefing.rollenspiel
        self._writes_for_the_user = task == "write" and not briefing.rollenspiel
        self._is_no_joke = may_be_low(briefing) and "humor" not in request.perception.intentionen
        self._is_asked_about_herself = not {"befinden", "identitaet"}.isdisjoint(briefing.akte)
        self._is_asked = "?" in (briefing.text or "") or "befinden" in briefing.akte
        self._is_about_life = task == "talk" or (task == "explain" and any(people))
        is_brief = setting.is_slow or manner_of(briefing.standing.direktiven).kurz
        most = _LONGEST_ANSWER if self._is_asked else _LONGEST_REACTION
        self._most = most // 2 if is_brief else most

    @property
    def is_complete(self) -> bool:
        is_listing = any(sentence.rstrip().endswith(":") for sentence in self.shown)
        if self._task != "talk" or is_listing:
            return False
        has_asked = len(self.shown) > 1 and is_question(self.shown[-1])
        said = [sentence for sentence in self.shown if len(sentence.split()) > _EXCLAMATION]
        # A CPU needs seconds for each sentence, and the embedded engine is waiting to stand in.
        patience = 0 if self._is_small else 1
        return has_asked or len(said) >= self._most or self._heard > self._most + patience

    async def take(self, sentence: str) -> str | None:
        """The sentence as it may be shown, if it may."""
        self._heard += 1
        if self._repeats_the_notes(sentence) or (self._task == "talk" and self._parrots(sentence)):
            return None
        is_needless = self._task == "talk" and self.shown and self._is_needless(sentence)
        if is_needless or re.search(wording()["angebot"], sentence):
            return None
        if self._is_small:
            sentence = self._without_laughter(self._without_address(sentence))
        if self._writes_for_the_user:
            sentence = re.sub(wording()["unterschrift"].format(re.escape(self._name)), "", sentence)
        if not sentence.strip():
            return None
        if self._tells_of_herself(sentence) or await asyncio.to_thread(self._is_invented, sentence):
            self.invented.append(sentence)
            return None
        self.written.append(sentence)
        if self._censor.objection(sentence):
            return None
        self.shown.append(sentence)
        return sentence

    def _without_address(self, sentence: str) -> str:
        """A small model calls the user by any name in its prompt."""
        for found in _ADDRESS.finditer(sentence):
            word = found[found.lastindex or 0]
            if word == self._name or is_common_first_name(word):
                return capitalised(sentence[: found.start()] + sentence[found.end() :])
        return sentence

    def _without_laughter(self, sentence: str) -> str:
        rest = re.sub(wording()["lachen"], "", sentence)
        return capitalised(rest) if self._is_no_joke and rest != sentence else sentence

    def _tells_of_herself(self, sentence: str) -> bool:
        """Whatever a small model says that it has done, has or will do, it has made up."""
        if not self._is_small or self._is_asked_about_herself:
            return False
        return "ich" in re.findall(r"\w+", re.sub(wording()["anteil"], "", sentence.lower()))

    def _repeats_the_notes(self, sentence: str) -> bool:
        is_copy = self._is_small or sentence.strip().rstrip("]") in self._prompt
        opens = sentence.startswith("[") and is_copy
        is_inside = self._is_in_notes or opens
        self._is_in_notes = is_inside and "]" not in sentence
        return is_inside

    def _parrots(self, sentence: str) -> bool:
        """Once she has only retold a message, the model sees that in the prompt and keeps to it."""
        said = set(content_words(sentence))
        is_long = len(said) > _EXCLAMATION or (len(said) > 1 and is_question(sentence))
        is_retold = is_long and len(said & self._message) >= _RETOLD * len(said)
        is_hint = any(words(sentence) == words(wording()[key]) for key in ("positiv", "negativ"))
        return is_retold or is_hint or wording()["notizwort"] in sentence[1:]

    def _is_needless(self, sentence: str) -> bool:
        return sentence.strip() in self._said_before or (
            is_question(sentence) and not self._may_ask
        )

    def _is_invented(self, sentence: str) -> bool:
        if self._task == "talk" and re.search(wording()["leer"], sentence):
            return True
        if self._is_about_life:
            return self._grounds.lacks_detail(sentence, is_english=self._is_english)
        is_advice = self._task == "advise" and not self._is_english
        return is_advice and self._grounds.lacks_person(sentence)
