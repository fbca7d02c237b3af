"""Has a language model reword a note."""

from novaberg_auftraege.domain.readings import RewriteRequest, Rewritten
from novaberg_models.chat import ChatMessage, ModelClient, estimate_tokens, load_prompt, quote


async def rewrite(model: ModelClient, request: RewriteRequest) -> Rewritten | None:
    context = model.settings.context_tokens
    rows = [f"ZEILE: {quote(line)}" for line in request.inhalt.splitlines()]
    asked = "\n".join([*rows, f"AUFTRAG: {quote(request.auftrag)}"])
    if estimate_tokens(asked) > context // 3:
        return None
    messages = [
        ChatMessage("system", load_prompt(__package__, "rewrite.txt")),
        ChatMessage("user", asked),
    ]
    return await model.ask(messages, Rewritten, temperature=0, max_tokens=context // 2)
