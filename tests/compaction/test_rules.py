from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from novaberg.session import load_services
from novaberg_contracts import EVENT_TYPES, Envelope
from novaberg_contracts.services import SERVICES
from novaberg_mesh.history import cuts
from novaberg_mesh.history.archive import Checkpoint
from novaberg_mesh.history.records import Record
from tests.support.mesh import MARCH

OPENS, SETTLES, OTHER = "gateway.turn_admitted", "gateway.turn_settled", "mesh.noted"


def stream(*events):
    """One a minute, each a type and a turn."""
    return [
        cuts.Stored(seq, MARCH + timedelta(minutes=seq), uuid4(), kind, "gateway", turn)
        for seq, (kind, turn) in enumerate(events, start=1)
    ]


def test_no_table_is_projected_from_a_working_event():
    stores = [service.store for service in load_services(SERVICES) if service.store]
    working = [
        Envelope.model_construct(data=kind.model_construct(), type=name)
        for name, kind in EVENT_TYPES.items()
        if not kind.lasts
    ]

    assert [each.type for each in working if any(store.projects(each) for store in stores)] == []


def test_only_whole_turns_expire():
    events = stream((OPENS, 1), (SETTLES, 1), (OPENS, 2), (OTHER, 2), (SETTLES, 2), (OPENS, 3))

    counts = [cuts.expiring(events, MARCH + timedelta(minutes=n)) for n in (1, 4, 5, 99)]

    assert counts == [0, 2, 5, 5]


def test_erasure_reaches_to_the_end_of_the_turn_in_which_a_late_event_came():
    events = stream((OPENS, 1), (SETTLES, 1), (OPENS, 2), (OTHER, 1), (SETTLES, 2), (OPENS, 3))

    assert cuts.through_turn(events[:4], 1) is None
    assert cuts.through_turn(events, 1) == 5
    assert cuts.through_turn(events[5:], 1) == 0


def test_a_number_that_nats_gives_out_again_is_not_taken_for_archived():
    checkpoint = Checkpoint(seq=10, stored=MARCH)

    assert checkpoint.covers(Record(9, "", b"", MARCH, {}))
    assert not checkpoint.covers(Record(9, "", b"", MARCH + timedelta(seconds=1), {}))


def test_no_cut_parts_an_event_from_its_repeat():
    events = stream((OPENS, 1), (SETTLES, 1), (OPENS, 2), (SETTLES, 1), (SETTLES, 2))
    events[3] = replace(events[3], id=events[1].id)
    events = list(cuts.with_repeats_marked(events))

    assert [cuts.expiring(events, MARCH + timedelta(minutes=n)) for n in (4, 5)] == [0, 5]


def test_nothing_is_erased_behind_two_of_its_type_that_stay():
    events = stream(*((OTHER, turn) for turn in range(1, 6)), (OPENS, 6))

    going = cuts.erasable(events, needed={events[0].id, events[2].id})

    assert [event.turn for event in going] == [2, 6]
