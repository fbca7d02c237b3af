"""It is Wednesday 24 March 2027, 14:00, in Berlin. Summer time begins on the 28th."""

import pytest

from novaberg_german.times import (
    Amount,
    Duration,
    Reading,
    find_times,
    render_recurrence,
    render_short,
    render_spoken,
    resolve,
    resolve_move,
)
from tests.support.calendar import berlin

NOW = berlin(3, 24, 14)


def short(reading):
    if not isinstance(reading, Reading):
        return reading.kind
    text = render_short(reading.start, reading.precision, reading.end)
    return f"{text} {render_recurrence(reading.recurrence)}" if reading.recurrence else text


def table(text):
    return [tuple(cell.strip() for cell in row.split("|")) for row in text.strip().splitlines()]


ANNOUNCED = """
übermorgen | Fr 26.03.2027
UEBERMORGEN | Fr 26.03.2027
nächsten Montag | Mo 29.03.2027
Mittwoch | Mi 31.03.2027
übernächsten Montag | Mo 05.04.2027
letzten Mittwoch | Mi 17.03.2027
diesen Montag | Mo 29.03.2027
diesen Sonnabend | Sa 27.03.2027
Freitag nächster Woche | Fr 02.04.2027
Dienstag in zwei Wochen | Di 06.04.2027
heute in einer Woche | Mi 31.03.2027
Mittwoch in einer Woche | Mi 31.03.2027
Montag in einer Woche | Mo 05.04.2027
Montag in einer Woche, 29.3. | Mo 29.03.2027
in einem Tag | Do 25.03.2027
in einundzwanzig Tagen | Mi 14.04.2027
in einem halben Jahr | Fr 24.09.2027
Donerstga | Do 25.03.2027
tomorrow at 5am | Do 25.03.2027, 05:00
tomorrow at 9 p.m. | Do 25.03.2027, 21:00
on April 5th at 3pm | Mo 05.04.2027, 15:00
on the 5th of May | Mi 05.05.2027
Friday at half past 3 | Fr 26.03.2027, 15:30
tomorrow morning at 7 | Do 25.03.2027, 07:00
in half an hour | Mi 24.03.2027, 14:30
every other Monday at 6 pm | Mo 29.03.2027, 18:00 alle 2 Wochen am Montag
Mo | Mo 29.03.2027
So | So 28.03.2027
3.4. | Sa 03.04.2027
3. 4. 2028 | Mo 03.04.2028
2027-05-06 | Do 06.05.2027
15. Jan | Sa 15.01.2028
am zweiten Feber | Mi 02.02.2028
am 24. März | Mi 24.03.2027
am 5. | Mo 05.04.2027
am letzten Freitag im Mai | Fr 28.05.2027
Ostern | So 28.03.2027
Pfingsten 2028 | So 04.06.2028
drei Tage vor Heiligabend | Di 21.12.2027
schon am Freitag | Fr 26.03.2027
halb drei | Mi 24.03.2027, 14:30
viertel drei | Mi 24.03.2027, 14:15
dreiviertel acht | Do 25.03.2027, 07:45
viertel vor eins | Do 25.03.2027, 12:45
zwanzig vor drei | Mi 24.03.2027, 14:40
fünf nach halb drei | Mi 24.03.2027, 14:35
abends um 8 | Mi 24.03.2027, 20:00
um 8 abends | Mi 24.03.2027, 20:00
heute um 8 | Mi 24.03.2027, 20:00
morgens | Do 25.03.2027, 08:00
morgen früh | Do 25.03.2027, 06:00
Freitagnachmittag | Fr 26.03.2027, 15:00
heute Nacht um zwei | Do 25.03.2027, 02:00
Freitag um Mitternacht | Sa 27.03.2027, 00:00
morgen 05:30 | Do 25.03.2027, 05:30
morgen 5:30 | Do 25.03.2027, 17:30
morgen 9.10 | Do 25.03.2027, 09:10
Fr 14h | Fr 26.03.2027, 14:00
3.4. 8.30 Uhr | Sa 03.04.2027, 08:30
morgen so gegen ca. 15 Uhr 30 | Do 25.03.2027, 15:30
in vier Tagen um 14 Uhr | So 28.03.2027, 14:00
in 96 Stunden | So 28.03.2027, 15:00
in anderthalb Stunden | Mi 24.03.2027, 15:30
in 1 Stunde und 10 Minuten | Mi 24.03.2027, 15:10
Sonntag um 02:30 | So 28.03.2027, 03:30
im Februar | Februar 2028
im März | März 2027
nächsten Monat | April 2027
Ende Juni | Juni 2027
Anfang nächsten Jahres | Januar 2028
im Winter | Dezember 2027 – Februar 2028
2029 | Januar 2029 – Dezember 2029
den ganzen Juni | Di 01.06.2027 – Mi 30.06.2027
am Wochenende | Sa 27.03.2027 – So 28.03.2027
KW 15 | Mo 12.04.2027 – So 18.04.2027
seit zwei Wochen | Mi 10.03.2027 – Mi 24.03.2027
vom 3. bis 7. Mai | Mo 03.05.2027 – Fr 07.05.2027
von 3 bis 7 Mai | Mo 03.05.2027 – Fr 07.05.2027
28.12.-3.1. | Di 28.12.2027 – Mo 03.01.2028
von Freitag bis Montag | Fr 26.03.2027 – Mo 29.03.2027
ab Montag für zwei Wochen | Mo 29.03.2027 – So 11.04.2027
von 10 bis 2 am Freitag | Fr 26.03.2027, 10:00–14:00
Freitag von 7 bis 9 Uhr abends | Fr 26.03.2027, 19:00–21:00
Freitag 22-2 Uhr | Fr 26.03.2027, 22:00 – Sa 27.03.2027, 02:00
morgen um 10 für 90 min | Do 25.03.2027, 10:00–11:30
jeden zweiten Dienstag bis Ende Mai | Di 30.03.2027 alle 2 Wochen am Dienstag bis 31.05.2027
jeden zweiten Dienstag im Monat | Di 13.04.2027 monatlich am zweiten Dienstag
jeden Mo, Mi und Fr um 7 | Fr 26.03.2027, 07:00 jeden Montag, Mittwoch und Freitag
mittwochabends | Mi 24.03.2027, 18:00 jeden Mittwoch
alle zwei Wochen freitags ab April | Fr 02.04.2027 alle 2 Wochen am Freitag
jeden Morgen um 7 für eine Woche | Do 25.03.2027, 07:00 täglich bis 31.03.2027
am 1. jeden Monats | Do 01.04.2027 monatlich
demnächst | vage
in ein paar Tagen | vage
nach Ostern | vage
in 2-3 Wochen | vage
am 2. Weihnachtstag | So 26.12.2027
31.4. | unlesbar
29.2.2029 | unlesbar
Montag, 2. April | unlesbar
um 25 Uhr | unlesbar
Montage | unlesbar
in 6 Jahren | unlesbar
in 9999 Jahren | unlesbar
vom 7.5.2027 bis 3.5.2027 | unlesbar
zwei Tage nach dem Umzug | unlesbar
Montag oder Dienstag | unlesbar
alle zwei Stunden | unlesbar
"""

REPORTED = """
im Februar | Februar 2027
im März | März 2027
im Juni | Juni 2026
am 24. März | Mi 24.03.2027
am Mittwoch | Mi 17.03.2027
diesen Montag | Mo 22.03.2027
am Wochenende | Sa 20.03.2027 – So 21.03.2027
heute Nacht um zwei | Mi 24.03.2027, 02:00
vor drei Tagen | So 21.03.2027
morgen | Do 25.03.2027
vor drei Jahren | unlesbar
"""

MOVES = """
auf Freitag | Fr 02.04.2027, 09:30–10:30
auf Montag vorziehen | Mo 29.03.2027, 09:30–10:30
vorigen Freitag | Fr 26.03.2027, 09:30–10:30
diesen Freitag | Fr 26.03.2027, 09:30–10:30
auf morgen | Do 25.03.2027, 09:30–10:30
in zwei Wochen | Mi 07.04.2027, 09:30–10:30
von Donnerstag auf Samstag um 12 | Sa 03.04.2027, 12:00–13:00
auf den 30. | Di 30.03.2027, 09:30–10:30
auf halb sieben | Do 01.04.2027, 06:30–07:30
auf 3 | Do 01.04.2027, 15:00–16:00
eine Stunde später | Do 01.04.2027, 10:30–11:30
ne halbe Stunde nach vorne | Do 01.04.2027, 09:00–10:00
eine Woche früher | Do 25.03.2027, 09:30–10:30
um eine Woche | Do 08.04.2027, 09:30–10:30
später | vage
"""


@pytest.mark.parametrize(("expression", "expected"), table(ANNOUNCED))
def test_an_announced_time(expression, expected):
    assert short(resolve(expression, NOW)) == expected


@pytest.mark.parametrize(("expression", "expected"), table(REPORTED))
def test_a_reported_time(expression, expected):
    assert short(resolve(expression, NOW, zeitlage="berichtet")) == expected


@pytest.mark.parametrize(("expression", "expected"), table(MOVES))
def test_a_move_keeps_what_its_words_do_not_change(expression, expected):
    old = resolve("1. April von 9:30 bis 10:30", NOW)

    assert short(resolve_move(expression, old, NOW)) == expected


@pytest.mark.parametrize(
    ("old", "move"),
    [("1. April", "2 Stunden später"), ("Juni", "um 3 Tage"), ("Juni", "auf 9 Uhr")],
)
def test_a_move_finer_than_its_entry_is_refused(old, move):
    assert resolve_move(move, resolve(old, NOW), NOW).kind == "zu_fein"


def test_tomorrow_counts_from_the_local_date_just_after_midnight():
    at = berlin(3, 24, 0, 30)

    assert short(resolve("morgen", at)) == "Do 25.03.2027"
    assert short(resolve("morgen", at, "America/New_York")) == "Mi 24.03.2027"


def test_a_repeated_hour_is_its_first_occurrence():
    assert resolve("31.10. 02:30", NOW).start.isoformat() == "2027-10-31T02:30:00+02:00"


def test_a_zone_in_the_words_overrides_the_users():
    assert resolve("morgen 9 Uhr New Yorker Zeit", NOW).start == berlin(3, 25, 14)


def test_the_type_decides_on_month_ends_and_distant_years():
    assert short(resolve("bis Ende Juni", NOW, typ="deadline")) == "Mi 30.06.2027"
    assert short(resolve("3.5.90", NOW, typ="geburtstag")) == "Do 03.05.1990 jährlich"
    assert short(resolve("3.5.90", NOW)) == "unlesbar"


def test_a_guessed_half_of_the_day_is_recorded():
    assert resolve("morgen um 3", NOW).assumptions == ("15:00 Uhr angenommen",)
    assert resolve("morgen Nachmittag um 3", NOW).assumptions == ()


def test_lengths_and_lead_times_stand_alone():
    assert resolve("zweieinhalb Stunden", NOW) == Duration(Amount(minutes=150))
    assert resolve("am Vortag", NOW) == Duration(Amount(days=1), is_lead=True)


@pytest.mark.parametrize(
    "marked",
    [
        "trag mir [dienstag viertel nach vier] physio ein",
        "Sie zieht um [nächste Woche], er [erst im Herbst].",
        "schieb das [von Montag] [auf Dienstag um 9]",
        "[morgen] Fr. Weber anrufen und [seit drei Tagen] Husten",
        "[Samstag] 3 Leute, [demnächst] mehr",
        "ruf [am 3.4. gegen 14h] an",
        "Guten Morgen! Ich bin 34 Jahre alt und habe 2 Katzen.",
        "Jan und August wohnen im 3. Stock, die Montage kostet 3.50",
        "um 20 Euro teurer, es steht 3:1, meine to do Liste ist so lang",
        "Der Morgen war kalt, Herr Freitag hat Dienst, 50/50 für Version 3.4.1",
        "[heute] 2000 Schritte, meine Frau [Freitag] auch",
        "Ich kümmere mich [morgen] um drei Hunde, es geht um 2 Plätze im Heim",
        "[um drei] kümmere ich mich darum, es geht [um vier] los, [um fünf] Zahnarzt",
        "es geht [um acht abends] weiter, ich kümmere mich [um 9 Uhr]",
        "Der Stoff ist samtig, die Felge aus Aluguss, und Freytag sonnt sich am Sinntal",
        "Schönes Wochenende und bis bald, ich habe Angst vor dem Monat",
    ],
)
def test_expressions_are_found_whole_and_nothing_else_is(marked):
    text = found = marked.replace("[", "").replace("]", "")
    for start, end in reversed(find_times(text)):
        found = f"{found[:start]}[{found[start:end]}]{found[end:]}"

    assert found == marked


def test_short_forms_alone_count_only_in_a_calendar_order():
    assert find_times("Trag Mo Physio ein") == []
    assert find_times("Trag Mo Physio ein", loose=True) == [(5, 7)]


def test_a_time_is_spoken_as_precisely_as_it_is_known():
    start = berlin(3, 25, 9, 30)

    assert render_spoken(start, "minute") == "Donnerstag, 25. März um 9:30 Uhr"
    assert render_spoken(start, "day", now=berlin(1, 1, year=2026)) == "Donnerstag, 25. März 2027"
    assert render_spoken(start, "month") == "März 2027"
