"""A note that is saved from an older version loses nothing that was changed elsewhere."""

import pytest

from novaberg_auftraege.domain.stale import rebased
from novaberg_contracts.auftraege import Item, OrderForm


async def save(life, note, **content):
    body = {"version": note["version"], **content}
    return (await life.http.put(f"/api/notes/{note['id']}", json=body)).raise_for_status().json()


async def test_a_stale_list_is_merged(life):
    await life.say("Setz Milch, Brot und Senf auf die Einkaufsliste.")
    (seen,) = (await life.get("notes"))["notes"]
    await life.say("Setz Eier auf die Einkaufsliste.", "Streich Senf von der Einkaufsliste.")

    outcome = await save(life, seen, elemente=["Brot", "Senf", "Tee"])

    assert outcome["ausgang"] == "geaendert"
    assert (await life.get("notes"))["notes"][0]["elemente"] == ["Brot", "Tee", "Eier"]


async def test_a_stale_text_is_refused(life):
    await life.say("Notiere: Der Schlüssel liegt im Schuppen.")
    (seen,) = (await life.get("notes"))["notes"]
    await save(life, seen, text="Er liegt im Flur.")

    outcome = await save(life, seen, text="Er liegt im Auto.")

    assert (outcome["ausgang"], outcome["grund"]) == ("abgelehnt", "veraltet")
    assert (await life.get("notes"))["notes"][0]["text"] == "Er liegt im Flur."


async def test_a_stale_save_does_not_bring_back_what_was_forgotten(life):
    await life.say("Setz Milch auf die Einkaufsliste.", "Setz Zwirbelquast auf die Einkaufsliste.")
    (seen,) = (await life.get("notes"))["notes"]
    await life.say("Vergiss alles über Zwirbelquast.", "Ja.")

    assert (await save(life, seen, elemente=seen["elemente"]))["grund"] == "veraltet"
    assert "Zwirbelquast" not in str(await life.get("notes"))


@pytest.mark.parametrize(
    ("base", "current", "saved", "merged"),
    [
        ("A B", "A B C", "", "C"),
        ("A B", "B", "A", ""),
        ("A", "A C", "A C", "A C"),
        ("A B", "A B C", "B A", "B A C"),
    ],
)
def test_both_sides_changes_to_a_list_count(base, current, saved, merged):
    def note(elements):
        return Item(id="0" * 32, agent="notizen", elemente=elements.split())

    form = OrderForm(agent="notizen", action="update", elemente=saved.split())

    assert rebased(form, note(base), note(current)).elemente == tuple(merged.split())
