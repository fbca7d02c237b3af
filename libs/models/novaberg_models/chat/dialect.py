"""Servers disagree on a request's parameters, and name the one that they refuse."""

from dataclasses import dataclass, replace
from typing import Any

_NEXT_EFFORT = {"none": "minimal", "minimal": "low", "low": None}
# A model that cannot stop thinking counts its thoughts towards the limit.
_THINKING_TOKENS = 2000


@dataclass(frozen=True)
class Dialect:
    """It starts with both switches for thinking: Ollama and OpenAI read `reasoning_effort`,
    llama.cpp and vLLM `chat_template_kwargs`."""

    effort: str | None = "none"
    template_switch: bool = True
    limit: str = "max_tokens"
    has_temperature: bool = True

    def parameters(self, temperature: float, max_tokens: int) -> dict[str, Any]:
        thinks = self.effort in ("minimal", "low") or (
            self.effort is None and self.limit != "max_tokens"
        )
        parameters = {
            self.limit: max_tokens + _THINKING_TOKENS * thinks,
            "temperature": temperature if self.has_temperature else None,
            "reasoning_effort": self.effort,
            "chat_template_kwargs": {"enable_thinking": False} if self.template_switch else None,
        }
        return {name: value for name, value in parameters.items() if value is not None}

    def after(self, refusal: str) -> "Dialect | None":
        """What to try next, given the body of an HTTP 400 or 422."""
        if self.template_switch and "chat_template_kwargs" in refusal:
            return replace(self, template_switch=False)
        if self.limit == "max_tokens" and "max_completion_tokens" in refusal:
            return replace(self, limit="max_completion_tokens")
        if self.has_temperature and "temperature" in refusal:
            return replace(self, has_temperature=False)
        if self.effort and ("reasoning" in refusal or "think" in refusal):
            is_about_value = self.effort in refusal or "value" in refusal
            return replace(self, effort=_NEXT_EFFORT[self.effort] if is_about_value else None)
        if self.effort or self.template_switch:
            return replace(self, effort=None, template_switch=False)
        return None
