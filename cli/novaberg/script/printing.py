"""A played turn, as dialogue or as its report."""

from collections.abc import Mapping, Sequence

from novaberg.script.reading import Line
from novaberg.terminal import notice, say
from novaberg_contracts.conversation import Character
from novaberg_contracts.report import Report
from novaberg_gateway.domain.checks import known_characters


class Printer:
    def __init__(
        self, lines: Sequence[Line], characters: Mapping[str, Character], *, json: bool
    ) -> None:
        self._characters = known_characters(characters)
        self._json = json
        self._first = lines[0].number

    def show(self, line: Line, report: Report) -> None:
        # The report quotes the script, though the gateway normalises what it stores.
        report = report.model_copy(update={"text": line.text})
        if self._json:
            print(report.model_dump_json(), flush=True)
        else:
            say(("" if line.number == self._first else "\n") + self._dialogue(line, report))
        if report.failed:
            notice(f"Line {line.number} was answered without: {', '.join(report.failed)}.")

    def _dialogue(self, line: Line, report: Report) -> str:
        name = self._characters[line.character].name
        when = f"[{report.at:%Y-%m-%d %H:%M}] " if line.at else ""
        reminders = [f"{name}: {text}" for text in report.reminders]
        return "\n".join([*reminders, f"{when}{line.user}: {line.text}", f"{name}: {report.reply}"])
