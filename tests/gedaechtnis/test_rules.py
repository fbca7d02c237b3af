from datetime import timedelta
from uuid import uuid4

import pytest

from novaberg_contracts.gedaechtnis import Episode, Labels, Material, NodeWeight
from novaberg_gedaechtnis.domain import edges, long_term
from novaberg_gedaechtnis.domain.association import Reached, best_reached
from novaberg_gedaechtnis.domain.long_term import Node
from novaberg_gedaechtnis.domain.salience import curve, lifetime, nova_salience, reinforced
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.engines import llm
from novaberg_models.chat import estimate_tokens
from tests.support.mesh import MARCH

TUNING = Tuning()


def node(roh=1.0, cosine=0.0, inhalt="…", **fields):
    episode = Episode(id=uuid4(), turn=1, gesagt=MARCH, beobachter="user", inhalt=inhalt, **fields)
    weight = NodeWeight(gewicht_roh=roh, basis=long_term.absolute(roh), verstaerkt_am=MARCH)
    return Node(episode, weight, cosine)


@pytest.mark.parametrize(
    ("raw", "curved", "days"), [(0.3, 0.67378, 7), (0.5, 0.84089, 14), (0.7, 0.94393, 30)]
)
def test_the_tiers_of_salience(raw, curved, days):
    assert curve(raw) == pytest.approx(curved, abs=1e-5)
    assert lifetime(raw, TUNING) == timedelta(days=days)


def test_the_faintest_entry_needs_fourteen_reinforcements():
    assert reinforced(0.3, 14, TUNING) < TUNING.salienz_high <= reinforced(0.3, 15, TUNING)


def test_her_salience_follows_the_users_or_her_own_arousal():
    assert nova_salience(0.2, user_salience=0.8, nova_arousal=0.5) == pytest.approx(0.72)
    assert nova_salience(0.6, user_salience=0.1, nova_arousal=0.5) == pytest.approx(0.69)


def test_a_faded_node_comes_back_by_half():
    faded, much_later = node(), MARCH + timedelta(days=2500)
    assert not faded.is_active(much_later)

    weight = long_term.strengthened(faded, much_later)

    assert (weight.gewicht_roh, weight.basis) == (1.0, pytest.approx((3.9552 + 0.1) / 2, abs=1e-4))


def test_the_strongest_layer_sets_an_edge_and_the_others_add_to_it():
    weak, strong = node(1.0, themen=("a",)), node(10.0, cosine=0.725, themen=("A", "b"))

    out, back = edges.link(weak, [strong, node()], TUNING)

    lo, hi = 0.8 * 3.9552 + 0.1, 0.8 * 10 + 0.1
    assert out.gewicht == pytest.approx(lo + 0.444 * 0.5 * (hi - lo), abs=1e-3)
    assert back.gewicht == pytest.approx(lo + 0.703 * 0.5 * (hi - lo), abs=1e-3)
    assert (back.von, back.nach) == (strong.episode.id, weak.episode.id)


def test_her_mood_and_the_shell_order_what_is_recalled():
    glad, sad = (node(inhalt=e, labels=Labels(emotion=e)) for e in ("freude", "traurigkeit"))
    reached = [Reached(glad), Reached(node(inhalt="weiter"), (uuid4(),)), Reached(sad)]

    best = best_reached(reached, "traurigkeit", MARCH, limit=3)

    assert [m.inhalt for m in best] == ["traurigkeit", "weiter", "freude"]


def test_a_profile_prompt_fits_the_context_with_its_answer():
    episodes = tuple(node(inhalt="Ein sehr langer Satz.\n" * 20).episode for _ in range(50))
    material = Material(
        beobachter="user", profil="intentions_profil", name=None, episodes=episodes, at=MARCH
    )

    system, lines = llm.prompt(material, 4096)

    assert 3000 < estimate_tokens(system.content + lines.content) <= 4096 - llm.ANSWER_TOKENS
    assert all(line.startswith("- AKUT") for line in lines.content.splitlines())
