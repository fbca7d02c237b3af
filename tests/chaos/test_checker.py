"""Each rule of the checker fails on a history that breaks it."""

from dataclasses import replace
from uuid import uuid4

import pytest

from chaos.checker import violations
from chaos.client import Record
from chaos.history import History, Logged
from chaos.workload import lines
from novaberg_contracts.frames import ReplyFrame
from novaberg_contracts.report import EntryLine, FactLine, Holdings, NoteLine
from novaberg_gateway.store.transcript import Turn
from tests.support.mesh import MARCH

LINES = lines(5)
ERRAND, NOTE, FRUIT, SECRET, _ = (line.word for line in LINES)
REPLIES = [f"Ich erinnere dich: {ERRAND}", f"Notiert: {NOTE}", "Schön.", "Aha.", "Ist vergessen."]
REMINDER = (None, f"Erinnerung: {ERRAND}")
EXCHANGES = [*zip((line.id for line in LINES), REPLIES, strict=True), REMINDER]
NOTED = NoteLine(name="", inhalt=NOTE)


def likes(*words):
    about = {"subjekt": "ich", "beziehung": "mag", "zustand": "gilt", "herkunft": "mensch"}
    return tuple(FactLine(objekt=word, **about) for word in words)


def history(exchanges=EXCHANGES, failed=(), settled=MARCH, **held):
    turns = [
        Turn.model_construct(turn=n, message_id=id, reply=reply, failed=failed, settled=settled)
        for n, (id, reply) in enumerate(exchanges, start=1)
    ]
    accepted = {line.id: {n} for n, line in enumerate(LINES, start=1)}
    heard = [ReplyFrame(turn=t.turn, id=t.message_id, text=t.reply, frage=None) for t in turns]
    entry = EntryLine(typ="erinnerung", titel=ERRAND, start="", ende=None, personen=())
    holdings = Holdings(**{"facts": likes(FRUIT), "timeline": [entry], "notizen": [NOTED], **held})
    log = [Logged("gateway", "gateway.replied", turn.turn, (uuid4(),)) for turn in turns]
    return History(Record("ida", LINES, accepted, heard), turns, holdings, log)


SOUND = history()


def test_a_sound_history_passes():
    assert violations(SOUND) == []


def test_a_statement_may_be_missing_if_its_turn_named_a_failure():
    assert violations(history(facts=(), failed=("fakten",))) == []


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (history(settled=None), "has not settled"),
        (history(EXCHANGES[1:]), "not the accepted ones"),
        (replace(SOUND, log=SOUND.log[::-1]), "one reply for each turn"),
        (replace(SOUND, log=SOUND.log * 2), "handled an input of turn 1 2 times"),
        (replace(SOUND, record=replace(SOUND.record, replies=[])), "did not get each"),
        (history(notizen=[NOTED, NOTED]), "took effect 2 times"),
        (history(notizen=(), failed=("auftraege",)), "claims a write"),
        (history(facts=()), "named no failure"),
        (history(facts=likes(FRUIT, SECRET), failed=("fakten",)), "forgot nothing"),
        (replace(SOUND, words=f"Ich mag {SECRET}."), "the log still holds"),
        (history(EXCHANGES[:-1]), "came 0 times"),
        (history([*EXCHANGES, REMINDER]), "came 2 times"),
    ],
)
def test_a_broken_history_is_found(broken, complaint):
    assert any(complaint in found for found in violations(broken))
