"""Model-written conversations that reach every service. A number lets that many hours pass."""

from datetime import timedelta

from novaberg_mesh.history.reading import LogReader

ANNA = [
    "Ich heiße Anna, und meine Schwester Mira wohnt in Erfurt.",
    "Im Juni zieht sie nach Kiel.",
    "Mira zieht am 12. Juni um.",
    "Ich bin so wütend, mein Chef hat mich heute <b>angeschrien</b>!",
    "Trag bitte für morgen um 10 Uhr Werkstatt ein.",
    "Verschieb die Werkstatt auf 11 Uhr.",
    "Leg eine Einkaufsliste an mit Brot und Käse.",
    22,
    "Merk dir bitte, dass ich Norwegisch spreche.",
    "Wo wohnt meine Schwester?",
]


async def live(talk, script):
    later = None
    for line in script:
        if isinstance(line, int):
            later = talk.at + timedelta(hours=line)
        else:
            await talk.say(line, at=later)
            later = None
    return talk


async def log_of(nova, pair):
    with LogReader(nova.mesh.client, pairs=[pair]) as log:
        return [envelope async for envelope in log.events()]
