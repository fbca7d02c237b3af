from uuid import uuid4

from novaberg_contracts import Envelope
from novaberg_sachlage.domain.situation import Sachlage
from novaberg_sachlage.domain.state import change, evolve
from tests.support.mesh import MARCH

BEFORE = Sachlage(nachrichten=3, thema="Umzug", rollenspiel=True, angeboten=("termin",))


def logged(event):
    envelope = Envelope(
        id=uuid4(),
        type=event.event_type,
        version=event.event_version,
        service="sachlage",
        pair=uuid4().hex,
        turn=4,
        at=MARCH,
        recorded=MARCH,
        data=event,
    )
    return Envelope.decode(envelope.encode())


def test_what_did_not_change_is_not_logged_again():
    event = change(BEFORE, BEFORE.model_copy(update={"nachrichten": 4}))

    assert event.felder == ("nachrichten",)
    assert "Umzug" not in event.model_dump_json()


def test_a_field_can_change_back_to_its_default():
    after = BEFORE.model_copy(update={"rollenspiel": False, "angeboten": ()})

    assert evolve(BEFORE, logged(change(BEFORE, after))) == after
