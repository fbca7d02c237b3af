import re

import pytest
from jsonschema import Draft7Validator

from novaberg_contracts import EVENT_TYPES
from novaberg_contracts.base import PRIVATE_TYPES
from novaberg_gateway.tracing import events_of_turn


@pytest.fixture(scope="module")
async def catalogue(site):
    _, token = await site.new_user()
    async with site.http(token) as http:
        return (await http.get("/asyncapi")).raise_for_status().json()


def validator(catalogue, event_type):
    (message,) = catalogue["channels"][f"event.{event_type}"]["messages"].values()
    return Draft7Validator({**message["payload"], "components": catalogue["components"]})


def test_it_lists_every_event_and_the_queries(catalogue):
    channels = catalogue["channels"]

    assert {
        name[6:] for name in channels if name.startswith("event.")
    } == EVENT_TYPES.keys() - PRIVATE_TYPES
    assert channels["query.gateway.transcript"]["address"] == "novaberg.query.gateway.transcript"
    used = set(re.findall(r"#/components/schemas/([\w.-]+)", str(catalogue)))
    assert used == set(catalogue["components"]["schemas"])


async def test_the_events_of_a_real_turn_fit_their_schemas(deployment, catalogue):
    talk = deployment.conversation()
    await talk.say("Meine Tante Ida wohnt in Passau. Trag morgen um 9 Uhr Friseur ein.")

    envelopes = await events_of_turn(talk.door, (await talk.address()).pair)

    assert len(envelopes) > 15
    for envelope in (each for each in envelopes if each.type not in PRIVATE_TYPES):
        validator(catalogue, envelope.type).validate(envelope.model_dump(mode="json"))
    emptied = {**envelopes[0].model_dump(mode="json"), "data": {}}
    assert not validator(catalogue, envelopes[0].type).is_valid(emptied)
