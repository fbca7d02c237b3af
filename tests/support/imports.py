"""Made-up contacts and chats, in the forms that their programs export."""

import io
import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path

FILES = Path(__file__).parents[1] / "imports" / "files"
APPLE = (FILES / "apple.vcf").read_bytes()
THEN = datetime(2025, 6, 3, 10, tzinfo=UTC).timestamp()


def vcard(name, *lines):
    given, _, family = name.partition(" ")
    head = ("BEGIN:VCARD", "VERSION:3.0", f"FN:{name}", f"N:{family};{given};;;")
    return "\r\n".join((*head, *lines, "END:VCARD\r\n")).encode()


def chatgpt(*texts, title="Plausch", at=THEN):
    """A conversation in which each text gets an answer."""
    mapping, parent = {"root": {"message": None, "parent": None}}, "root"
    for number, text in enumerate(texts):
        for role, said in (("user", text), ("assistant", "Das klingt nach Zimtschnecken.")):
            content = {"content_type": "text", "parts": said if isinstance(said, list) else [said]}
            message = {
                "author": {"role": role},
                "create_time": at + 60 * number,
                "content": content,
            }
            key = f"{title}-{role}-{number}"
            mapping[key], parent = {"id": key, "message": message, "parent": parent}, key
    return {"title": title, "create_time": at, "mapping": mapping, "current_node": parent}


def open_webui(*texts, model="llama3"):
    messages, parent = {}, None
    for number, text in enumerate(texts):
        for role, said in (("user", text), ("assistant", "Das klingt nach Zimtschnecken.")):
            key = f"{model}-{role}-{number}"
            message = {"id": key, "parentId": parent, "role": role, "content": said}
            messages[key] = message | {"timestamp": int(THEN) + 60 * number, "models": [model]}
            parent = key
    return {"chat": {"title": "Plausch", "history": {"currentId": parent, "messages": messages}}}


def export(*conversations):
    return json.dumps(conversations).encode()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()
