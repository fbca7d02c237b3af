"""How many messages each user has sent lately."""

from collections import deque

from novaberg_gateway.domain.refusal import Refused


class RateLimit:
    """A sliding minute, counted in this process."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._sent: dict[str, deque[float]] = {}

    def count(self, user: str, now: float) -> None:
        """Count one more message, or refuse it."""
        sent = self._sent.setdefault(user, deque(maxlen=self._per_minute))
        if len(sent) == self._per_minute and now - sent[0] < 60:
            raise Refused(
                "rate_limited", f"more than {self._per_minute} messages in a minute; wait a moment"
            )
        sent.append(now)
