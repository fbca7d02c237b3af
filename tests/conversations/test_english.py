"""Someone who writes English is answered in English. Conversations start on 24 March 2027."""

import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from novaberg_contracts.conversation import Exchange
from novaberg_german.text.language import language_of
from tests.support.mesh import MARCH


async def test_orders_are_carried_out_and_reported_in_english(nova):
    talk = nova.conversation()
    await talk.say("Setz Milch auf die Einkaufsliste.")

    added = await talk.say("please put coffee on my shopping list")
    series = await talk.say("Put yoga in my calendar every Tuesday at 7 pm")
    asked = await talk.say("Remind me to pay the rent")
    answered = await talk.say("next Monday")
    german = await talk.say("Was steht auf der Einkaufsliste?")

    assert added.reply == "I've put Coffee on the Einkaufsliste."
    assert (
        series.reply == "I've entered „Yoga“ (every Tuesday, next on Tuesday, 30 March at 19:00)."
    )
    assert asked.reply == "When shall I remind you of „Pay the rent“?"
    assert answered.reply == "I'll remind you on Monday, 29 March: „Pay the rent“."
    assert german.reply == "Auf der Einkaufsliste steht: Milch und Coffee."


async def test_what_was_told_in_german_is_answered_in_english(nova):
    talk = nova.conversation()
    await talk.say("Meine Schwester Mira ist allergisch gegen Nüsse.")
    await talk.say("Mira hat am 3. Mai Geburtstag.")

    allergy = await talk.say("Is Mira allergic to anything?")
    birthday = await talk.say("When is Mira's birthday?")

    assert allergy.reply.startswith("Mira is allergic to Nüsse.")
    assert birthday.reply == "Mira's birthday is 3 May."


async def test_forgetting_asks_and_reports_in_english(nova):
    talk = nova.conversation()
    await talk.say("Remember that my bike lock code is 4711")
    await talk.say("What is my bike lock code?")

    asked, done = await talk.say("Forget my bike lock code"), await talk.say("yes")

    assert asked.reply.endswith("Shall I forget all of that for good?")
    assert done.reply.startswith("All right, I've forgotten that. I deleted 2 messages")
    assert (await talk.say("What is my bike lock code?")).reply == "I don't know that."


@pytest.mark.parametrize(
    ("said", "language"),
    [
        (["What do I have tomorrow?", "yes"], "en"),
        (["What do I have tomorrow?", "Monday 11 am"], "en"),
        (["What do I have tomorrow?", "ja bitte"], "de"),
        (["What do I have tomorrow?", "Kaffee Milch Eier Butter Brot"], "de"),
        (["Ich bin wieder da.", "thank you"], "de"),
        (["Ich bin wieder da.", "Where are my keys?"], "en"),
        (["Ich bin wieder da und das ist auch gut so.", "Where are my keys?", None], "de"),
        (["What do I have tomorrow?", None], "en"),
    ],
)
def test_a_few_words_keep_the_language_of_the_conversation(said, language):
    *earlier, text = said
    before = [Exchange(turn=n, at=MARCH, text=each, reply="") for n, each in enumerate(earlier)]

    assert language_of(text, before) == language


def blanks(table, path=""):
    """For each wording, what it has to be given."""
    if isinstance(table, dict):
        return {
            k: v for key, each in table.items() for k, v in blanks(each, f"{path}.{key}").items()
        }
    texts = table if isinstance(table, list) else [table]
    return {path: {n.split(".")[0] for t in texts for _, n, _, _ in Formatter().parse(t) if n}}


@pytest.mark.parametrize(
    ("package", "german_only"),
    [
        (
            "novaberg_auftraege.domain",
            (".writes.", ".timeline.am", ".timeline.im", ".timeline.von"),
        ),
        ("novaberg_sachlage.domain.forgetting", ()),
        ("novaberg_sachlage.domain.undoing", ()),
    ],
)
def test_each_wording_has_its_english(package, german_only):
    german, english = (
        blanks(tomllib.loads((files(package) / name).read_text("utf-8")))
        for name in ("wording.toml", "wording.en.toml")
    )
    wanted = {key: names for key, names in german.items() if not key.startswith(german_only)}

    assert {key: english.get(key) for key in wanted} == wanted
