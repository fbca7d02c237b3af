"""A message may be as full of statements as its length allows."""

from itertools import cycle, product

from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS

FRONTS = ("Al", "Be", "Ca", "Do", "El", "Fa", "Gi", "Ha", "Ir", "Jo", "Ka", "Lu", "Ma", "No")
BACKS = (
    "na",
    "ra",
    "mo",
    "lia",
    "vin",
    "ko",
    "dor",
    "nja",
    "bert",
    "lo",
    "mir",
    "fred",
    "rik",
    "lin",
)


async def test_two_hundred_statements_are_answered_briefly_and_all_learnt(nova):
    homes = dict(zip(map("".join, product(FRONTS, BACKS)), cycle(("Kiel", "Jena", "Trier"))))
    text = " ".join(f"Meine Freundin {name} wohnt in {town}." for name, town in homes.items())
    assert len(text) < MAX_MESSAGE_CHARACTERS
    talk = nova.conversation()

    report = await talk.say(text)

    assert len(report.reply) < 500
    assert {f.subjekt: f.objekt for f in report.facts if f.beziehung == "wohnt_in"} == homes
    assert report.writes[-1].text == f"… und {2 * len(homes) - 20} weitere"
    undone = await talk.say("Mach das rückgängig.")
    assert undone.facts == ()
