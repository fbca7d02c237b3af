"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

DEFAULT_USER = "me"
DEFAULT_CHARACTER = "nova"
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8420

Data = Annotated[
    Path | None,
    Option(metavar="DIR", envvar="NOVABERG_DATA", help="The data folder; by default the user's."),
]
User = Annotated[str, Option("--user", metavar="NAME", help="Whose conversation it is.")]
Character = Annotated[str, Option("--character", metavar="NAME", help="Whom the user talks to.")]
OnlyUser = Annotated[
    str | None, Option("--user", metavar="NAME", help="Only this user; by default all.")
]
OnlyCharacter = Annotated[
    str | None, Option("--character", metavar="NAME", help="Only this character.")
]
Json = Annotated[bool, Option("--json", help="Print JSON only.")]
Llm = Annotated[
    str | None,
    Option(
        metavar="URL|local",
        help="An OpenAI-compatible server, with --model. `local` fetches and runs a small model.",
    ),
]
Model = Annotated[
    str | None,
    Option(metavar="NAME", help="The language model on that server; with `local`, a GGUF file."),
]
LlmReads = Annotated[
    bool, Option("--llm-reads", help="The model also reads each message. For strong models.")
]
Host = Annotated[str, Option(metavar="ADDRESS", envvar="NOVABERG_HOST", help="Where to listen.")]
Port = Annotated[
    int, Option(min=0, max=65535, envvar="NOVABERG_PORT", help="The port; 0 takes a free one.")
]
PublicUrl = Annotated[
    str | None,
    Option(metavar="URL", envvar="NOVABERG_PUBLIC_URL", help="The address behind a proxy."),
]
