"""Files become plans. No server is needed for that."""

import io
import quopri
from datetime import UTC, datetime
from uuid import uuid4

import pytest

from novaberg_contracts.fakten import Entity
from novaberg_contracts.imports import FIRST_TURN
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.imports import chat_files
from novaberg_gateway.imports.contacts import plan_contacts
from novaberg_gateway.imports.history import plan_history
from novaberg_gateway.imports.plan import Ground
from novaberg_gateway.store.imported import Known
from tests.support.imports import APPLE, FILES, chatgpt, export, open_webui, vcard, zipped

USER = uuid4()
IDA = {
    "Geburtstag von Ida Brändle: 4. Mai 1958",
    "Jahrestag von Ida Brändle: 12. September",
    "Ehepartner von Ida Brändle: Jan Brändle",
    "Spitzname von Ida Brändle: Idchen",
    "Arbeitgeber von Ida Brändle: Stadtwerke Kiel",
    "Telefonnummer von Ida Brändle: +49 171 2345678 (Handy)",
    "Adresse von Ida Brändle: Am Deich 3, 24103 Kiel (privat)",
    "Notiz zu Ida Brändle: Verträgt keine Walnüsse, sonst alles.",
    "Notiz zu Ida Brändle: Der Ersatzschlüssel liegt bei ihr im Flur.",
}


def ground(after=None):
    texts = [item.text for item in after.items] if after else []
    known = [Known(t.turn, t.key, t.uid, t.contact, t.text, False, True, False) for t in texts]
    now = datetime(2027, 3, 24, tzinfo=UTC)
    return Ground("0" * 32, "Europe/Berlin", now, uuid4(), FIRST_TURN + len(known), known, ())


def contacts(data, after=None, user=None):
    return plan_contacts(data, ground(after), (), Entity(id=USER, name=user, selbst="user"))


def history(data):
    return plan_history(io.BytesIO(data), ground(), "nova")


def texts(plan):
    return [item.text.text for item in plan.items]


def skipped(plan):
    return {each.code: each.names for each in plan.report.skipped}


@pytest.mark.parametrize("program", ["apple", "google", "nextcloud", "android"])
def test_each_program_gives_the_same_card(program):
    plan = contacts((FILES / f"{program}.vcf").read_bytes())

    assert set(texts(plan)[0].splitlines()) == IDA
    assert [(e.typ, e.details) for e in plan.items[0].entries] == [
        ("geburtstag", "Jahrgang 1958"),
        ("jahrestag", None),
    ]
    assert not plan.report.skipped


VARIANTS = {
    "CRLF": APPLE.replace(b"\n", b"\r\n"),
    "byte-order mark": b"\xef\xbb\xbf" + APPLE,
    "UTF-16": APPLE.decode().encode("utf-16"),
    "Windows": APPLE.decode().encode("cp1252"),
    "folded inside a character": APPLE.replace(b"\xc3\xa4", b"\xc3\n \xa4"),
    "German dates": APPLE.replace(b"1958-05-04", b"4.5.1958"),
    "quoted Latin-1": APPLE.replace(
        "\nN:Brändle;Jan".encode(),
        b"\nN;CHARSET=ISO-8859-1;QUOTED-PRINTABLE:" + quopri.encodestring(b"Br\xe4ndle;Jan"),
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_contacts_saved_another_way_read_the_same(variant):
    assert texts(contacts(VARIANTS[variant])) == texts(contacts(APPLE))


def test_spaces_at_the_ends_of_lines_cut_no_quoted_text_short():
    android = (FILES / "android.vcf").read_bytes()

    assert texts(contacts(android.replace(b"\n", b" \n"))) == texts(contacts(android))


def test_what_is_left_out_of_contacts_is_named():
    plan = contacts(
        vcard("Ole Witt", "BDAY:1990-02-31", "TEL:0431 1", "ohne Doppelpunkt")
        + vcard("Chor", "KIND:group")
        + vcard("+49 170")
        + vcard("Uta Roth") * 2
    )

    assert texts(plan) == [
        "Telefonnummer von Ole Witt: 0431 1",
        "Kontakt zu Uta Roth: ohne Angaben",
    ]
    assert skipped(plan) == {
        "bad_line": ("Ole Witt",),
        "bad_date": ("Ole Witt",),
        "group": ("Chor",),
        "no_name": ("#3",),
        "duplicate": ("Uta Roth",),
    }


def test_a_firm_or_a_role_is_no_new_person():
    plan = contacts(APPLE + vcard("Mama", "TEL:0361 4242"))

    assert [bool(item.contact.entity_id) for item in plan.items] == [True, True, False, False]


def test_namesakes_are_told_apart_and_only_new_lines_are_taken():
    one, other = vcard("Ole Witt", "TEL:111"), vcard("Ole Witt", "TEL:222")
    first = contacts(one + other)

    again = contacts(vcard("Ole Witt", "TEL:222", "EMAIL:ole@example.org") + one, after=first)

    assert texts(again) == ["E-Mail-Adresse von Ole Witt: ole@example.org"]
    assert again.items[0].text.contact == first.items[1].text.contact
    assert (again.report.new, again.report.changed, again.report.unchanged) == (0, 1, 1)


UID, BORN = "UID:urn:uuid:5f0e1c52-77aa-4d0b", "BDAY:1970-01-02"


@pytest.mark.parametrize(
    ("before", "now", "is_same"),
    [
        (vcard("Ole Witt", UID), vcard("Pit Hahn", UID), True),
        (vcard("Ole Witt", f"X-AB{UID}"), vcard("Pit Hahn", f"X-AB{UID}"), True),
        (vcard("Ole Witt", "TEL;CELL:0170 1"), vcard("Ole Hahn", "TEL:01701", "TEL:2"), True),
        (vcard("Ole", "EMAIL:o@example.org"), vcard("Ole Hahn", "EMAIL:o@example.org"), True),
        (vcard("Ole Witt", "TEL:1", BORN), vcard("Olaf Witt", "TEL:1", BORN), True),
        (vcard("Ole Witt", "UID:1"), vcard("Pit Hahn", "UID:1"), False),
        (vcard("Ole Witt", UID), vcard("Pit Hahn", UID) + vcard("Uta Roth", UID), False),
        (vcard("Ole Witt", "TEL:1"), vcard("Uta Witt", "TEL:1"), False),
        (vcard("Herr Witt", "TEL:1"), vcard("Herr Hahn", "TEL:1"), False),
        (vcard("Ole Witt", "TEL:1"), vcard("Ole Hahn", "TEL:2"), False),
        (vcard("Ole Witt", "TEL:1", BORN), vcard("Ole Hahn", "TEL:1", "BDAY:1999-05-06"), False),
        (
            vcard("Ole Witt", "TEL:1"),
            vcard("Ole Hahn", "TEL:1") + vcard("Ole Witt", "TEL:1"),
            False,
        ),
        (
            vcard("Ole Witt", "TEL:1"),
            vcard("Ole Hahn", "TEL:1") + vcard("Ole Roth", "TEL:1"),
            False,
        ),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_a_renamed_contact_is_recognised_and_nobody_else_is_taken_for_them(before, now, is_same):
    first = contacts(before)

    again = contacts(now, after=first)

    assert (again.items[0].text.contact == first.items[0].text.contact) == is_same


@pytest.mark.parametrize(
    ("user", "file", "is_own"),
    [
        ("Ole Witt", vcard("Ole Witt"), True),
        ("Ole", vcard("Ole Witt"), False),
        ("Ole", vcard("Ole"), False),
        ("Ole Witt", vcard("Ole Witt", "TEL:1") + vcard("Ole Witt", "TEL:2"), False),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_only_the_one_card_with_the_users_full_name_is_theirs(user, file, is_own):
    assert (contacts(file, user=user).items[0].contact.entity_id == USER) == is_own


@pytest.mark.parametrize(
    ("read", "data", "cause"),
    [
        (contacts, b"", "it is empty"),
        (contacts, b"Name;Telefon\nIda;0171", "stands where BEGIN:VCARD should"),
        (contacts, APPLE[:-20], "cut off"),
        (contacts, zipped({"a.vcf": APPLE}), "ZIP archive"),
        (history, b"", "no whole JSON"),
        (history, export(chatgpt("Hallo"))[:-5], "no whole JSON"),
        (history, b'{"name": "Ida"}', "holds no conversation"),
        (history, zipped({"chat.html": "<html>"}), "has no conversations.json"),
        (history, zipped({"conversations.json": "[]"})[:-10], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(read, data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


def test_an_archive_is_refused_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(chat_files, "MAX_HISTORY_BYTES", 10_000)

    with pytest.raises(Refused, match="over 2 GB"):
        history(zipped({"conversations.json": " " * 20_000}))


SAID = ("Mein Rad ist grün.", "Es steht im Hof.")
EXPORTS = {
    "ChatGPT": export(chatgpt(*SAID)),
    "its archive": zipped({"conversations.json": export(chatgpt(*SAID)), "user.json": "{}"}),
    "its split archive": zipped(
        {
            "export/conversations-000.json": export(chatgpt(SAID[1], title="B", at=1_750_000_000)),
            "export/conversations-001.json": export(chatgpt(SAID[0])),
        }
    ),
    "a picture and dictation": export(
        chatgpt(
            [{"content_type": "image_asset_pointer"}, SAID[0]],
            [{"content_type": "audio_transcription", "text": SAID[1]}],
        )
    ),
    "Open WebUI": export(open_webui(*SAID)),
    "its older form": export(open_webui(*SAID)["chat"]),
    "a byte-order mark": b"\xef\xbb\xbf" + export(open_webui(*SAID)),
    "half an emoji": export(chatgpt(*SAID, title="Rad \ud83d")),
}


@pytest.mark.parametrize("form", EXPORTS)
def test_only_the_users_messages_are_taken_in_the_order_of_their_dates(form):
    plan = history(EXPORTS[form])

    assert tuple(texts(plan)) == SAID
    assert plan.report.first == datetime(2025, 6, 3, 10, tzinfo=UTC)


def test_what_is_left_out_of_chats_is_named():
    edited = chatgpt("Erst so.", "Dann so.", title="Geändert")
    edited["mapping"]["Geändert-user-1"]["parent"] = "root"
    file = export(
        edited,
        chatgpt("```\nprint(1)\n```", title="Code"),
        chatgpt("x" * 8001, title="Lang"),
        chatgpt("Wann?", title="Zeitlos", at=0),
        open_webui("Schon gesagt.", model="nova"),
        5,
    )

    assert texts(history(file)) == ["Dann so."]
    assert skipped(history(file)) == {
        "edited": ("Geändert",),
        "no_text": ("Code",),
        "too_long": ("Lang",),
        "no_date": ("Zeitlos",),
        "told_to_her": ("Plausch",),
        "not_a_chat": ("#6",),
    }
