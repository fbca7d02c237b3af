"""Where the language model is, and its limits."""

import httpx
from pydantic import BaseModel, Field, field_validator


class ModelSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    url: str
    model: str = Field(min_length=1)
    api_key: str | None = Field(default=None, repr=False)
    timeout: float = Field(default=60.0, gt=0)
    context_tokens: int = Field(default=4096, gt=0)
    reads: bool = False
    """Whether it reads the messages too, and not only writes the replies."""
    is_local: bool = False
    """Our own server: it is slow, and its template lets no model think."""

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        advice = "the model server's URL must look like http://localhost:11434"
        try:
            parsed = httpx.URL(url.strip())
        except httpx.InvalidURL:
            raise ValueError(advice) from None
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise ValueError(advice)
        return url.strip()

    @property
    def endpoint(self) -> httpx.URL:
        """The address of chat completions, whether or not `url` ends in /v1."""
        url = httpx.URL(self.url)
        root = url.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/v1")
        return url.copy_with(path=f"{root}/v1/chat/completions")

    @property
    def server(self) -> str:
        """Host and port for messages, without any password that the URL holds."""
        return httpx.URL(self.url).netloc.decode()
