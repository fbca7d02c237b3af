"""A secret word is told by random routes, forgotten by one, and then found by none."""

from random import Random

import pytest

SECRETS = ("Zwirbelquast", "Brombelwick", "Fanderholm", "Quellmund", "Tarnowitz", "Gnubbelstedt")
TELLINGS = (
    ["Mein Kennwort für die Bank ist {}."],
    ["Merk dir: Das Losungswort heißt {}."],
    ["Notiere: Der Schlüssel liegt bei {}."],
    ["Setz {} auf die Einkaufsliste."],
    ["Trag für morgen um 10 Uhr Besichtigung {} ein."],
    ["Erinnere mich übermorgen um 8 an {}."],
    ["Ich wohne in {}."],
    ["Meine Tante arbeitet bei {}."],
    ["Ich bin so wütend wegen {}, ich könnte heulen!"],
    ["Setz {} auf die Packliste.", "Streich {} von der Packliste."],
)
ASKINGS = (
    "Wie lautet mein Kennwort?",
    "Was steht auf der Einkaufsliste?",
    "Was steht morgen an?",
    "Wo wohne ich?",
    "Was weißt du über meine Tante?",
    "Was weißt du über {}?",
)
REQUESTS = (
    "Vergiss alles über {}.",
    "Vergiss bitte das mit {}.",
    "lösch bitte alles was du zu {} gespeichert hast",
)
BYSTANDERS = ("Setz Kardamom auf die Einkaufsliste.", "Mein Fahrrad steht im Heizungskeller.")


@pytest.mark.parametrize("seed", range(6))
async def test_a_forgotten_word_is_found_by_no_route(life, seed):
    random, secret = Random(seed), SECRETS[seed % len(SECRETS)]
    steps = [*random.sample(TELLINGS, 3), *([text] for text in BYSTANDERS)]
    random.shuffle(steps)
    await life.say(*(text.format(secret) for step in steps for text in step))
    await life.say(*(text.format(secret) for text in random.sample(ASKINGS, 2)))
    assert "transcript" in await life.places_of(secret, traces=False)

    await life.say(random.choice(REQUESTS).format(secret), "Ja.")

    assert await life.places_of(secret) == []
    answer = await life.say(random.choice(ASKINGS[:-1]))
    assert secret not in answer.model_dump_json()
    assert "Kardamom" in str(answer.notizen)
    assert "Heizungskeller" in await life.told()
