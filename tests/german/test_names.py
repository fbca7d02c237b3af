import pytest

from novaberg_german.text.names import name_key, name_keys


@pytest.mark.parametrize(
    ("reference", "stored"),
    [
        ("joerg", "Jörg"),
        ("GIESSEN", "Gießen"),
        ("Jo\u0308rg", "Jörg"),
        ("der Bahn", "die Bahn"),
        ("Miras", "Mira"),
        ("Mira's", "Mira"),
        ("Jonas’", "Jonas"),
    ],
)
def test_a_reference_finds_its_name_in_any_spelling(reference, stored):
    assert name_key(stored) in name_keys(reference)


@pytest.mark.parametrize(("reference", "stored"), [("Mira", "Mara"), ("Andrea", "Andreas")])
def test_a_similar_name_is_another_name(reference, stored):
    assert name_key(stored) not in name_keys(reference)
