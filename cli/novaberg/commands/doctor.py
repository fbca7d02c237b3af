import typer

from novaberg import options
from novaberg.terminal import say


def doctor(
    data: options.Data = None,
    llm: options.Llm = None,
    model: options.Model = None,
    json: options.Json = False,
) -> None:
    """Check programs, models and servers, and say how to mend each."""
    from pydantic_core import to_json

    from novaberg.diagnosis import examine
    from novaberg.settings import read_settings

    findings = []
    for finding in examine(data, read_settings(llm, model)):
        findings.append(finding)
        if not json:
            say(f"{'ok' if finding.ok else 'FAILED':<7}{finding.name:<18}{finding.detail}")
    if json:
        print(to_json(findings).decode())
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)
