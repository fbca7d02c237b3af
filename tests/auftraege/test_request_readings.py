# ruff: noqa: E501
import pytest

from novaberg_german.meaning.orders import occurs, read_requests, with_capitals

CALENDAR = [
    ("kannst du mir freitag 14 uhr physio eintragen?", "create", {"name": "Physio", "zeitausdruck": "freitag 14 uhr"}),
    ("Elternabend Dienstag 19:30 eintragen", "create", {"name": "Elternabend"}),
    ("Trägst du mir morgen um 8 Blutabnahme ein?", "create", {"name": "Blutabnahme"}),
    ("targ ein sauna morgen 10 uhr", "create", {"name": "Sauna"}),
    ("baller mal training in den kalnder morgen 18h", "create", {"name": "Training", "ausdruck": "ballern"}),
    ("Neuer Termin: Montag 10 Uhr TÜV", "create", {"name": "TÜV"}),
    ("ich hab samstag kino mit Ada kannst du das eintragen", "create", {"name": "Kino mit Ada", "personen": ("Ada",)}),
    ("Merk dir: Ada hat am 3. Mai Geburtstag", "create", {"event_type": "geburtstag", "personen": ("Ada",)}),
    ("Trag die Frist für den Antrag am 15.6. ein", "create", {"event_type": "deadline"}),
    ("Trag ein, dass ich vorgestern im Kino war.", "create", {"name": "Kino", "berichtet": True}),
    ("erinner mich heute abend oma anzurufen", "create", {"name": "Oma anrufen", "event_type": "erinnerung"}),
    ("Erinnere mich morgen daran, den Tisch für Samstag zu reservieren.", "create", {"name": "Tisch für Samstag reservieren", "zeitausdruck": "morgen"}),
    ("trag freitag chor ein und erinner mich einen tag vorher", "create", {"vorlauf": "einen tag vorher"}),
    ("verschieb die physio von do auf fr", "reschedule", {"target": "Physio", "target_zeit": "von do", "zeitausdruck": "auf fr"}),
    ("Kannst du die Physio eine Stunde vorziehen?", "reschedule", {"target": "Physio", "vorziehen": True}),
    ("Die Physio wurde auf Freitag verlegt", "reschedule", {"target": "Physio", "beilaeufig": True}),
    ("Benenn den Termin Chor in Chorprobe um", "update", {"target": "Chor", "name": "Chorprobe"}),
    ("Sag den Termin am Montag ab", "delete", {"target_zeit": "am Montag", "abgesagt": True}),
    ("Die Sauna kannst du löschen", "delete", {"target": "Sauna"}),
    ("lösch alle chor termine", "delete", {"target": "Chor", "umfang": "serie"}),
    ("was hab ich nächste woche vor", "read", {"target": None, "zeitausdruck": "nächste woche"}),
    ("Hab ich morgen Termine?", "read", {"zeitausdruck": "morgen"}),
    ("Weck mich morgen um halb sieben", "create", {"name": "Aufstehen", "event_type": "erinnerung"}),
    ("stell einen Timer auf 10 Minuten", "create", {"name": "Timer", "zeitausdruck": "in 10 Minuten"}),
    ("Denk dran, mich morgen an die Tabletten zu erinnern", "create", {"name": "Tabletten", "zeitausdruck": "morgen"}),
    ("gib mir in 20 minuten bescheid wegen der pizza", "create", {"name": "Pizza", "event_type": "erinnerung"}),
    ("Am Freitag erinnerst du mich an die Miete", "create", {"name": "Miete", "zeitausdruck": "Am Freitag"}),
    ("morgen um 7 erinner mich ans joggen", "create", {"zeitausdruck": "morgen um 7"}),
    ("Ich möchte morgen um 8 an den Müll erinnert werden", "create", {"name": "Müll"}),
    ("Es wäre nett, wenn du mich morgen an den Einkauf erinnern könntest", "create", {"name": "Einkauf"}),
    ("kannsch mir morge um 9 friseur eintrage", "create", {"name": "Friseur"}),
    ("Trag am 5. Mai TÜV ein, Erinnerung eine Woche vorher", "create", {"name": "TÜV", "event_type": "termin", "vorlauf": "eine Woche vorher"}),
    ("mein bruder hat am 9. mai geburtstag bitte eintragen", "create", {"name": "Geburtstag Bruder"}),
    ("Trag Arzt morgen um halb ein", "create", {"name": "Arzt", "zeitausdruck": "morgen um halb"}),
    ("trag arzt freitag um 1o uhr ein", "create", {"name": "Arzt", "zeitausdruck": "freitag um 1o uhr"}),
    ("Trag Freitag Spiel gegen Ulm ein", "create", {"name": "Spiel gegen Ulm"}),
    ("Erinnere mich zwei Tage vor dem Zahnarzt", "update", {"target": "Zahnarzt", "vorlauf": "zwei Tage vorher"}),
    ("Wären Sie so freundlich, den Notar auf Dienstag zu verschieben?", "reschedule", {"target": "Notar"}),
    ("morgen um 10 ist Abnahme, erinner mich um 8", "create", {"zeitausdruck": "morgen um 8"}),
    ("schieb den friseur um zwei tage", "reschedule", {"target": "Friseur"}),
    ("Der Friseur ist nicht um 10, sondern um 11", "reschedule", {"target": "Friseur", "zeitausdruck": "um 11"}),
    ("ergänz beim zahnarzt: bonusheft mitnehmen", "update", {"target": "Zahnarzt", "text": "bonusheft mitnehmen"}),
    ("gibts heute noch termine", "read", {"zeitausdruck": "heute"}),
    ("morgen bitte an die Miete erinnern", "create", {"name": "Miete", "event_type": "erinnerung"}),
    ("Wann hab ich Physio?", "read", {"target": "Physio"}),
]  # fmt: skip
NOTES = [
    ("Mach mir eine Packliste mit Zelt und Lampe", "create", {"name": "Packliste", "elemente": ("Zelt", "Lampe")}),
    ("Einkaufsliste:\n- Mehl\n- Zucker", "add_content", {"name": "Einkaufsliste", "elemente": ("Mehl", "Zucker")}),
    ("Erstell eine Notiz mit dem Titel WLAN: abc123!", "create", {"name": "WLAN", "text": "abc123!"}),
    ("milch eier und rote linsen auf die einkaufsliste", "add_content", {"elemente": ("milch", "eier", "rote linsen")}),
    ("Pack 1,5 kg Mehl auf meine Liste, danke!", "add_content", {"elemente": ("1,5 kg Mehl",)}),
    ("Füge der Einkaufsliste Senf hinzu", "add_content", {"target": "Einkaufsliste", "elemente": ("Senf",)}),
    ("Wir haben keinen Kaffee mehr, setz den auf die Liste", "add_content", {"elemente": ("Kaffee",)}),
    ("zwirbel mal den Senf von der Liste, den haben wir noch", "remove_content", {"elemente": ("Senf",), "ausdruck": "zwirbeln"}),
    ("Lösch alles von der Einkaufsliste", "clear_content", {}),
    ("Die Packliste brauch ich nicht mehr, lösch sie", "delete", {"target": "Packliste"}),
    ("Stell die Packliste wieder her", "reactivate", {"target": "Packliste"}),
    ("benenn die Packliste in Reiseliste um", "rename", {"target": "Packliste", "name": "Reiseliste"}),
    ("nenn die Packliste ab jetzt Reiseliste", "rename", {"target": "Packliste", "name": "Reiseliste"}),
    ("Mach mir eine Packliste. Zelt, Decke und Kocher.", "create", {"elemente": ("Zelt", "Decke", "Kocher")}),
    ("Setz was auf die Einkaufsliste. Mehl und Hefe.", "add_content", {"elemente": ("Mehl", "Hefe")}),
    ("Setz Milch auf die Liste. Danke dir.", "add_content", {"elemente": ("Milch",)}),
    ("Die Butter streichst du bitte von der Liste", "remove_content", {"elemente": ("Butter",)}),
    ("wir brauchen noch klopapier, schreibs auf die liste", "add_content", {"elemente": ("klopapier",)}),
    ("kannst du salz und pfeffer mit auf den zettel schreiben", "add_content", {"elemente": ("salz", "pfeffer")}),
    ("Dübel auf die Baumarktliste", "add_content", {"elemente": ("Dübel",)}),
    ("hab die milch gekauft, streich sie", "remove_content", {"elemente": ("milch",)}),
    ("Welche Listen habe ich?", "read", {"target": None}),
]  # fmt: skip
RULES = [
    ("Sprich ab jetzt nur noch Englisch mit mir", "create", {"text": "Sprich nur noch Englisch mit mir"}),
    ("Ab sofort duzt du mich", "create", {"text": "Du duzt mich"}),
    ("bitte keine witze mehr, das nervt", "create", {"text": "Keine witze mehr"}),
    ("Ich möchte nicht, dass du mir Tipps gibst.", "create", {}),
    ("Vergiss die Regel mit den Witzen", "delete", {"target": "Witzen"}),
    ("Vergiss das mit den Witzen", "delete", {"target": "Witzen", "beilaeufig": True}),
    ("Bitte siezen Sie mich", "create", {"text": "Siezen Sie mich"}),
    ("rede nicht mehr über meine ex", "create", {}),
    ("emojis sind wieder ok", "delete", {}),
    ("Lösch alle Regeln", "delete", {"alle": True}),
    ("Welche Regeln hast du?", "read", {}),
]  # fmt: skip
CHARACTER = [
    ("Ab jetzt bist du eine freche Piratin", "create", {"text": "eine freche Piratin"}),
    ("Kannst du etwas lockerer sein?", "update", {"text": "lockerer"}),
    ("Beschreib dich mal", "read", {}),
]
READINGS = {"timeline": CALENDAR, "notizen": NOTES, "direktiven": RULES, "charakter": CHARACTER}


@pytest.mark.parametrize(
    ("agent", "text", "action", "fields"),
    [(agent, *row) for agent, rows in READINGS.items() for row in rows],
)
def test_a_request_is_read_by_its_construction(agent, text, action, fields):
    (request,) = read_requests(text)
    assert (request.agent, request.action) == (agent, action)
    assert {field: getattr(request, field) for field in fields} == fields


@pytest.mark.parametrize(
    "text",
    [
        "trag heute ein Kleid",
        "schreib morgen Klausur",
        "mach gerade eine Liste für den Urlaub",
        "mach ab jetzt immer Sport",
        "ich muss noch den Termin verschieben",
        "hab morgen einen Termin beim Arzt",
        "Mein Chef sagt immer: trag das ein",
        'Da stand nur "lösch die Einkaufsliste"',
        "Lösch den Termin nicht",
        "Das erinnert mich an früher",
        "Schreib mir ein Gedicht",
        "du sagst immer das gleiche",
        "sei mir nicht böse",
        "Bleib so, wie du bist",
        "Senf fehlt auch noch",
        "Montag um 9 ist Teamrunde, das brauchst du nicht eintragen",
        "weck bloß nicht das baby",
        "sag oma morgen bescheid",
        "sag mir bescheid wenn du was weißt",
        "du erinnerst mich an meine Schwester",
        "vergiss nicht, dass ich vegetarier bin",
        "morgen schreib ich klausur",
        "niemand würds merken wenn die lampe fehlt",
        "der kalender hängt in der küche",
        "notizen machen hilft mir beim lernen",
        "erinner mich bloß nicht daran",
        "was ist morgen für ein tag",
        "Tom morgen an die Miete erinnern",
    ],
)
def test_talk_is_no_request(text):
    assert [request for request in read_requests(text) if not request.offered] == []


@pytest.mark.parametrize(
    ("text", "elemente"),
    [("und eier", ("eier",)), ("ach ja und noch zwei Zitronen", ("zwei Zitronen",)), ("und sonst so", None), ("danke dir", None)],
)  # fmt: skip
def test_a_list_just_handled_can_be_continued(text, elemente):
    assert next((r.elemente for r in read_requests(text, "notizen")), None) == elemente


def test_each_request_of_a_message_has_its_own_passage():
    text = "Kannst du Senf auf die Liste setzen und morgen um 9 Arzt eintragen?"
    passages = [(r.agent, text[r.start : r.end]) for r in read_requests(text)]
    assert [agent for agent, _ in passages] == ["notizen", "timeline"]
    assert "Arzt" not in passages[0][1]


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("eintragen", "trägst du das ein", True),
        ("hinzufügen", "FUEG Senf hinzu", True),
        ("löschen von", "lösch Senf vom Zettel", True),
        ("löschen", "der Feuerlöscher", False),
        ("anlegen", "leg dich hin", False),
    ],
)
def test_keywords_match_whole_words_in_any_form(keyword, text, found):
    assert occurs(keyword, text) is found


def test_one_verb_can_fill_two_lists():
    found = read_requests("Setz Brot auf die Einkaufsliste und Mütze auf die Packliste")
    assert [(r.target, r.elemente) for r in found] == [("Einkaufsliste", ("Brot",)), ("Packliste", ("Mütze",))]  # fmt: skip


@pytest.mark.parametrize(
    "phrase",
    ["rote Linsen", "Keller aufräumen", "Treffen mit Anna im Café", "2 kg Kartoffeln", "TÜV", "italienische Kräuter"],
)  # fmt: skip
def test_nouns_typed_in_lower_case_get_their_capitals(phrase):
    assert with_capitals(phrase.lower()) == phrase


def test_a_comma_parts_two_orders_in_the_infinitive():
    requests = read_requests("Chor löschen, Sauna auf 18 Uhr verschieben")
    assert [(r.action, r.target) for r in requests] == [("delete", "Chor"), ("reschedule", "Sauna")]


@pytest.mark.parametrize(
    ("opening", "notes"),
    [("Notier dir:", 1), ("Notieren Sie sich:", 1), ("Merken Sie sich:", 0)],
)
def test_a_dictated_note_does_not_yield_to_the_fact_in_it(opening, notes):
    found = read_requests(f"{opening} Ada wohnt in Ulm")
    assert [(r.name, r.text, r.yields) for r in found] == [
        (None, "Ada wohnt in Ulm", False)
    ] * notes
