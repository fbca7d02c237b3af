"""Has the language model write one profile, yielding to any call that a reply waits for."""

import json
import tomllib
from datetime import timedelta
from importlib.resources import files

from novaberg_contracts import Value
from novaberg_contracts.gedaechtnis import Episode, Material
from novaberg_models.chat import ChatMessage, Line, ModelClient, estimate_tokens, fit, quote

PROMPTS = tomllib.loads((files(__package__) / "prompts.toml").read_text("utf-8"))
ANSWER_TOKENS = 500
TEMPLATE_TOKENS = 64


class Profile(Value):
    text: str


async def describe(model: ModelClient, material: Material) -> Profile:
    messages = prompt(material, model.settings.context_tokens)
    return await model.ask(
        messages, Profile, temperature=0.2, max_tokens=ANSWER_TOKENS, background=True
    )


def prompt(material: Material, context_tokens: int) -> list[ChatMessage]:
    system = PROMPTS["system"].format(
        name=quote(material.name) if material.name else PROMPTS["ohne_namen"],
        genus=PROMPTS["genus"][material.genus or "unbekannt"],
        aufgabe=PROMPTS["aufgabe"][material.profil],
    )
    lines = [f"- {quote(text)}" for text in material.texte]
    if shown := PROMPTS["labels"].get(material.profil):
        lines = [_line(episode, shown, material) for episode in material.episodes] + lines
    budget = context_tokens - ANSWER_TOKENS - TEMPLATE_TOKENS - estimate_tokens(system)
    return [
        ChatMessage(role="system", content=system),
        ChatMessage(role="user", content="\n".join(fit(map(Line, lines), budget))),
    ]


def _line(episode: Episode, shown: list[str], material: Material) -> str:
    days = (material.at - episode.gesagt) / timedelta(days=1)
    age = "AKUT" if days <= 1 else "PHASE" if days <= 7 else "TREND"
    labels = json.dumps(list(episode.labels.model_dump(include=set(shown)).values()))
    return f"- {age} {labels} {quote(episode.inhalt)}"
