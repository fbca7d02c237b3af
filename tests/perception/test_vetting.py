import pytest

from novaberg_contracts.perception import Perception
from novaberg_perception.domain.readings import Labels, Passage, PassageLabels
from novaberg_perception.domain.vetting import overridden, vet_labels, vet_passages


class Reports(list):
    def __call__(self, field, value):
        self.append(field)


def test_missing_fields_take_their_defaults():
    assert vet_labels(Labels(), Reports()) == Perception()


@pytest.mark.parametrize(
    ("given", "arousal"), [(7, 1.0), (-1, 0.0), ("0.8", 0.8), ("nan", 0.5), ([1], 0.5)]
)
def test_arousal_is_clamped_or_else_middling(given, arousal):
    assert vet_labels(Labels(arousal=given), Reports()).arousal == arousal


def test_a_stray_mode_or_style_is_replaced_and_a_stray_tone_is_left_to_the_gate():
    reports = Reports()
    vetted = vet_labels(Labels(modus="laut", sprach_stil="barock", tone="schroff"), reports)
    assert (vetted.modus, vetted.sprach_stil, vetted.tone) == ("alltag", "neutral", "schroff")
    assert reports == ["modus", "sprach_stil"]


def test_three_known_intentions_are_kept_in_their_order():
    reports = Reports()
    given = ("Humor", "tanzen", "humor", "Bestätigung", "planung", "reflexion")
    vetted = vet_labels(Labels(intentionen=given), reports)
    assert vetted.intentionen == ("humor", "bestaetigung", "planung")
    assert reports == ["intentionen"]


def test_an_unusable_override_is_reported_and_the_rest_applies():
    reports = Reports()
    labels = overridden(Labels(emotion="freude"), {"emotion": 3, "laune": 1, "arousal": 1}, reports)
    assert labels == Labels(emotion="freude", arousal=1)
    assert reports == ["override", "override"]


def test_a_time_that_was_not_said_is_dropped():
    labels = PassageLabels(salienz=0.5, zeitausdruck="im Mai")
    passages = [Passage(rolle="user", text=t, labels=labels) for t in ("Im Mai gehts los", "Bald")]
    assert [s.zeitausdruck for s in vet_passages(passages, Reports())] == ["im Mai", None]
