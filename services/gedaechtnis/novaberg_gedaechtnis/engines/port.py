"""The two readers that write a profile."""

from novaberg_contracts import Value
from novaberg_contracts.gedaechtnis import Material, ProfilesDistilled, ProfileText
from novaberg_gedaechtnis.engines import embedded, llm
from novaberg_gedaechtnis.engines.llm import Profile
from novaberg_mesh import Port
from novaberg_models.chat import ModelClient


class Materials(Value):
    materials: tuple[Material, ...]


def _all_embedded(request: Materials) -> ProfilesDistilled:
    texts = (
        ProfileText(beobachter=each.beobachter, profil=each.profil, text=embedded.describe(each))
        for each in request.materials
    )
    return ProfilesDistilled(texts=tuple(text for text in texts if text.text))


async def _defer(model: ModelClient, _: Materials) -> ProfilesDistilled | None:
    """Ten model calls must not hold up the pair's queue, nor occupy a slow server.

    Ollama reads a prompt to its end even if the call is given up, and loses the cached one.
    """
    return None if model.is_slow else ProfilesDistilled(texts=(), deferred=True)


AT_ONCE = Port("profiles", ProfilesDistilled, _all_embedded, _defer, threaded=False)
ONE_PROFILE = Port(
    "profile",
    Profile,
    lambda material: Profile(text=embedded.describe(material)),
    llm.describe,
    threaded=False,
)
