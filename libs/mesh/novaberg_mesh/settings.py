"""Settings that every service shares, from flags and `NOVABERG_*` variables."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from novaberg_contracts.conversation import Character
from novaberg_models.chat import ModelSettings


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NOVABERG_", frozen=True, hide_input_in_errors=True
    )

    nats_url: str = Field(repr=False)
    """One address, or those of a cluster with commas between them."""
    database_url: str = Field(repr=False)
    stream_replicas: int = Field(default=1, ge=1)
    query_timeout: float = Field(default=3.0, gt=0)
    deadline_factor: float = Field(default=1.0, gt=0)
    """Stretches the deadline of every stage, for a slow machine."""
    trace_days: Annotated[float, Field(ge=0, le=36_500)] | Literal["unlimited"] = 14
    """How long working events are kept."""

    llm: str | None = None
    """A server's URL, or `local`."""
    local_llm: str | None = None
    """With `local`, the URL of the server that this process has started."""
    model: str | None = None
    llm_api_key: str | None = Field(default=None, repr=False)
    llm_reads: bool = False
    """The model also reads each message, in place of the embedded reader."""
    model_timeout: float = Field(default=60.0, gt=0)
    context_tokens: int = Field(default=4096, gt=0)

    characters: dict[str, Character] = {}
    """Further characters by id. `nova` is built in, and may be redefined here."""
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    metrics_token: str | None = Field(default=None, repr=False)
    otlp_endpoint: str | None = Field(default=None, pattern=r"^$|^https?://[^/\s]+\S*$", repr=False)
    """An OpenTelemetry receiver for OTLP over HTTP. Without one, no trace is made."""

    @model_validator(mode="after")
    def _model_is_complete(self) -> Self:
        if self.llm != "local" and bool(self.llm) != bool(self.model):
            raise ValueError("a language model needs both --llm URL and --model NAME")
        if self.llm_reads and not self.llm:
            raise ValueError("--llm-reads needs --llm")
        return self

    @property
    def language_model(self) -> ModelSettings | None:
        url = self.local_llm if self.llm == "local" else self.llm
        if not (url and self.model):
            return None
        return ModelSettings(
            url=url,
            model=self.model,
            api_key=self.llm_api_key,
            timeout=self.model_timeout,
            context_tokens=self.context_tokens,
            reads=self.llm_reads,
            is_local=self.llm == "local",
        )
