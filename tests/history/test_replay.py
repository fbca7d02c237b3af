import pytest
import typer

from novaberg.commands import measure, trace
from novaberg.history.assignments import assigned, listed
from novaberg.history.figures import Figures
from novaberg.history.page import render_page
from novaberg.history.upkeep import rebuild_all
from novaberg.session import load_services
from novaberg_contracts.perception import Perceived
from novaberg_contracts.services import SERVICES
from novaberg_gateway.tracing import events_of_turn
from novaberg_mesh.history.replay import Experiment, replay
from novaberg_models.chat import ModelClient
from tests.history.lives import ANNA, log_of
from tests.support.model_server import ModelServer

MESSAGES = sum(isinstance(line, str) for line in ANNA)


async def replayed(home, talk, name, *assignments, **experiment):
    (service,) = load_services([name])
    tuning = assigned(service.tuned(), list(assignments))
    pairs = [(await talk.address()).pair]
    return await replay(home.mesh, service, Experiment(tuning, **experiment), pairs)


@pytest.mark.parametrize("reread", [False, True])
@pytest.mark.parametrize("name", SERVICES)
async def test_with_nothing_changed_nothing_changes(home, anna, name, reread):
    summary = (await replayed(home, anna, name, reread=reread)).summary()

    assert (summary["changed"], summary["unanswered"], summary["fields"]) == (0, 0, {})
    assert 0 < summary["turns"] <= MESSAGES


async def test_a_lighter_tone_weight_lowers_the_arousal_by_what_the_formula_says(home):
    talk = home.conversation()
    turns = [(0.8, "empathisch", 1.3), (0.4, "direkt", 0.5), (0.0, "direkt", 0.5)]
    for arousal, tone, _ in turns:
        await talk.say("Hallo", perception={"arousal": arousal, "tone": tone})
    before = await log_of(home, (await talk.address()).pair)

    summary = (await replayed(home, talk, "ei_calc", "gate_tone_weight=0.2")).summary()

    mean = sum(arousal * -0.05 * factor for arousal, _, factor in turns) / 2
    assert summary["turns"] == 3
    assert summary["fields"]["ei_arousal"] == {
        "changed": 2,
        "up": 0,
        "down": 2,
        "mean_delta": pytest.approx(mean),
    }
    assert summary["fields"]["nova.ei_arousal"]["down"] == 3
    assert await log_of(home, before[0].pair) == before
    assert not any(result.differences for result in await rebuild_all(home.door, check=True))


async def test_a_changed_threshold_carries_through_the_services_own_tables(home, anna):
    summary = (await replayed(home, anna, "gedaechtnis", "salienz_high=1.1")).summary()

    assert summary["fields"]["episode_promoted.weight.haeufigkeit"]["transitions"]["1 -> null"]


async def test_another_model_shows_as_transitions_and_users_text_stays_text(home, anna):
    with ModelServer() as server:
        server.always("Na so was.")
        model = ModelClient(server.settings())
        comparison = await replayed(home, anna, "responder", reread=True, model=model)
        await model.aclose()

    transitions = comparison.summary()["fields"]["composed.reply.engine"]["transitions"]
    page = render_page("<i>", comparison)
    assert list(transitions) == ["embedded -> llm"]
    assert "&lt;b&gt;angeschrien" in page
    assert "<b>angeschrien" not in page
    assert "<i>" not in page


async def test_a_request_that_was_never_made_is_counted(home, anna):
    comparison = await replayed(home, anna, "sachlage", "lifetime=PT1S")

    assert comparison.unanswered > 0


@pytest.mark.parametrize("name", SERVICES)
def test_every_listed_name_can_be_set(name):
    tuning = load_services([name])[0].tuned()

    assert assigned(tuning, listed(tuning)) == tuning


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("gate=1", "'gate' is unknown.*gate_tone_weight"),
        ("gate_tone_weight", "is no NAME=VALUE"),
        ("gate_tone_weight=x", "number"),
    ],
)
def test_a_bad_assignment_names_its_cause(assignment, cause):
    with pytest.raises(typer.BadParameter, match=cause):
        assigned(load_services(["ei_calc"])[0].tuned(), [assignment])


async def test_the_figures_count_what_happened(home, anna):
    figures = Figures()
    for envelope in await log_of(home, (await anna.address()).pair):
        figures.add(envelope)

    summary = figures.summary()

    assert summary["turns"]["message"] == sum(summary["emotions_by_sector"].values()) == MESSAGES
    assert summary["orders"] == {"timeline: abgeschlossen": 2, "notizen: abgeschlossen": 1}
    assert summary["events_of_others"] == {"angelegt": 1, "verschoben": 1}
    assert summary["stages"]["gateway.settle"]["runs"] == sum(summary["turns"].values())
    assert summary["faults"] == {}
    assert "7 (wut, aerger)" in measure.as_text(summary)


async def test_a_trace_holds_one_turn_with_its_causes(home, anna):
    events = await events_of_turn(home.door, (await anna.address()).pair, 2)

    by_id = {event.id: event for event in events}
    perceived = next(event for event in events if isinstance(event.data, Perceived))
    assert (events[0].type, events[-1].type) == ("gateway.input_accepted", "gateway.turn_settled")
    assert by_id[perceived.cause].data.text == ANNA[1]
    assert trace.as_text(events).splitlines()[:2] == ["Turn 2", f"Message: {ANNA[1]}"]
