from tests.forgetting.conftest import life

__all__ = ["life"]
