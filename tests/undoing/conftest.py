from tests.forgetting.conftest import life, web

__all__ = ["life", "web"]
