import subprocess
import sys

import pytest
from pydantic import ValidationError

from novaberg_contracts.services import SERVICES
from novaberg_mesh import Settings
from tests.support.mesh import eventually
from tests.support.otlp import attributes


async def test_one_trace_follows_a_turn_through_every_service(deployment, receiver):
    talk = deployment.conversation()
    await talk.say("Hallo!")
    report = await talk.say("Ich wohne in Kiel. Setz Pastinaken auf die Einkaufsliste.")
    turn = {"novaberg.pair": (await talk.address()).pair, "novaberg.turn": report.turn}

    async def whole_trace():
        spans = receiver.spans()
        ids = {span.trace_id for _, span in spans if attributes(span) == turn}
        trace = [(service, span) for service, span in spans if span.trace_id in ids]
        known = {b"", *(span.span_id for _, span in trace)}
        joined = (link.span_id for _, span in trace for link in span.links)
        connected = known >= {*joined, *(span.parent_span_id for _, span in trace)}
        return connected and "gateway settle" in {span.name for _, span in trace} and trace

    trace = await eventually(whole_trace)

    by_id = {span.span_id: span for _, span in trace}
    (respond,) = (span for span in by_id.values() if span.name == "responder respond")
    assert len(by_id) == len(trace)
    assert len({span.trace_id for span in by_id.values()}) == 1
    assert {service for service, _ in trace} == set(SERVICES)
    assert [span.name for span in by_id.values() if not span.parent_span_id] == ["gateway accept"]
    assert by_id[respond.parent_span_id].name == "sachlage.situated"
    assert not any(b"Pastinake" in body for body in receiver.bodies)


def test_without_an_endpoint_nothing_of_opentelemetry_is_loaded():
    probe = (
        "import contextlib, sys, unittest.mock, novaberg_mesh as m;"
        "settings = m.Settings(nats_url='', database_url='');"
        "m.Mesh(settings, unittest.mock.Mock(), contextlib.AsyncExitStack());"
        "sys.exit('opentelemetry.sdk' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", probe], env={}).returncode == 0


def test_an_endpoint_that_is_no_http_address_is_refused():
    with pytest.raises(ValidationError, match="otlp_endpoint"):
        Settings(nats_url="", database_url="", otlp_endpoint="localhost:4318")
