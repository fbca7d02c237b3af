import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from novaberg.errors import CommandError
from novaberg.script.clock import Clock, place_in_time
from novaberg.script.reading import read_script

NOW = datetime(2027, 3, 1, tzinfo=UTC)
BERLIN = Clock(ZoneInfo("Europe/Berlin"))


@pytest.fixture
def read(tmp_path):
    def read(content, name="script.jsonl"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_script(tmp_path / name, "me", "nova", characters={})

    return read


@pytest.fixture
def times(read):
    def times(*fields, clock=BERLIN):
        lines = read("\n".join(json.dumps({"text": "Hallo", **each}) for each in fields))
        placed = place_in_time(lines, {line.pair: clock for line in lines}, NOW)
        return [line.at and line.at.isoformat() for line in placed]

    return times


@pytest.mark.parametrize(
    ("name", "clean"),
    [("a.txt", "Grüß dich\n\nTschüs\n"), ("a.JSONL", '{"text": "Grüß dich"}\n\n{"text": "Ja"}')],
)
def test_a_script_saved_on_windows_reads_like_a_clean_one(read, name, clean):
    assert read("\ufeff" + clean.replace("\n", "\r\n"), name) == read(clean, name)


def test_blank_lines_unknown_keys_and_nulls_are_ignored(read):
    (line,) = read('  \n{"text": "Hallo", "expect": {}, "number": 7, "user": null, "at": null}\n')

    assert (line.number, line.text, line.pair, line.at) == (2, "Hallo", ("me", "nova"), None)


def test_only_a_line_break_ends_a_message(read):
    assert len(read("eins\u2028zwei\x0cdrei", "a.txt")) == 1


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"text": "offen', "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('"Hallo"', "not an object"),
        ('{"user": "anna"}', "`text`: Field required"),
        ('{"text": 5}', "`text`.*valid string"),
        ('{"text": " "}', "empty"),
        (json.dumps({"text": "a" * 8001}), "8,001 characters"),
        ('{"text": "a\\u0000"}', "not text"),
        ('{"text": "a", "user": ""}', "name"),
        ('{"text": "a", "character": "hal"}', "unknown character 'hal'"),
        ('{"text": "a", "at": "12.06.2027"}', "no ISO 8601"),
        ('{"text": "a", "at": 2027}', "no ISO 8601"),
        ('{"text": "a", "at": "0001-01-01"}', "year"),
        ('{"text": "a", "perception": "wut"}', "`perception`"),
        ('{"text": "a", "perception": {"arousal": NaN}}', "`perception`"),
        ('{"text": "a", "perception": {"thema": "\\u0000"}}', "`perception`"),
        ('{"text": "Grüße"}'.encode("latin-1"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_named_with_its_number_and_cause(read, bad, cause):
    bad = bad.encode() if isinstance(bad, str) else bad

    with pytest.raises(CommandError, match=f"line 3: .*{cause}"):
        read(b'{"text": "Hallo"}\n\n' + bad)


def test_an_empty_missing_or_foreign_file_is_refused(read, tmp_path):
    with pytest.raises(CommandError, match="holds no message"):
        read("\n\n")
    with pytest.raises(CommandError, match=r"no script\. Give a \.txt"):
        read("Hallo", "a.docx")
    with pytest.raises(CommandError, match="No such file"):
        read_script(tmp_path / "none.txt", "me", "nova", characters={})


def test_a_time_without_an_offset_is_local_to_the_user(times):
    written = [{"at": "2027-06-12T14:30"}, {"at": "2027-06-12T23:00Z"}]

    assert times(*written) == ["2027-06-12T12:30:00+00:00", "2027-06-12T23:00:00+00:00"]
    assert times(*written, clock=Clock(ZoneInfo("Asia/Tokyo")))[0] == "2027-06-12T05:30:00+00:00"


def test_each_pair_has_its_own_clock(times):
    assert all(times({"at": "2027-06-12"}, {"at": "2020-01-01", "user": "anna"}))


@pytest.mark.parametrize(
    "earlier",
    [[{"at": "2027-02-02"}], [{}], [{"at": "2030-01-01"}, {}]],
    ids=["a later line", "now", "a line without a time"],
)
def test_a_time_before_the_last_one_is_a_bad_line(times, earlier):
    with pytest.raises(CommandError, match=f"line {len(earlier) + 1}: `at` lies before"):
        times(*earlier, {"at": "2027-02-01"})
