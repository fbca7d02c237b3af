"""A chat template for Ollama, which does not run the one in a GGUF file."""

import mmap
import tomllib
from importlib.resources import files
from pathlib import Path

_KEY = b"tokenizer.chat_template" + (8).to_bytes(4, "little")
"""With the type of its value, a string."""
_HEADER_BYTES = 64 * 2**20


def template_for(gguf: Path) -> str | None:
    """Ours for the family whose marks the file's own template holds."""
    own = _own_template(gguf)
    families = tomllib.loads((files(__package__) / "templates.toml").read_text("utf-8"))
    for family in families.values():
        if all(mark in own for mark in family["marks"]):
            turns = "".join(
                f'{{{{ if eq .Role "{role}" }}}}{family[role].replace("%", "{{ .Content }}")}'
                "{{ end }}"
                for role in ("system", "user", "assistant")
            )
            opening = family["assistant"].partition("%")[0]
            return f"{{{{ range .Messages }}}}{turns}{{{{ end }}}}{opening}"
    return None


def _own_template(gguf: Path) -> str:
    """Found by its key, as the gguf library takes many seconds to read a header's token list."""
    with gguf.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if (at := data.find(_KEY, 0, _HEADER_BYTES)) < 0:
            return ""
        data.seek(at + len(_KEY))
        return data.read(int.from_bytes(data.read(8), "little")).decode(errors="replace")
