"""Assesses each message before the reply, and the reply after it."""

from novaberg_contracts import Event
from novaberg_contracts.ei_calc import UsualStylesChanged
from novaberg_contracts.gedaechtnis import ProfilesDistilled, ReadProfiles
from novaberg_contracts.perception import Perceived, Perception, Segmented
from novaberg_ei_calc.domain.assessment import assess, assess_reply, usual_styles
from novaberg_ei_calc.domain.state import PairState, evolve
from novaberg_ei_calc.domain.tuning import Tuning
from novaberg_mesh import Context, Service, Unavailable

service = Service(
    "ei_calc",
    state=PairState,
    evolve=evolve,
    tuning=Tuning,
    field_names={
        "assessed.user.perception.": "",
        "assessed.user.": "",
        "assessed.nova.": "nova.",
        "reply_assessed.user.perception.": "",
        "reply_assessed.user.": "",
        "reply_assessed.perception.": "nova.",
        "reply_assessed.nova.": "nova.",
    },
)


@service.on(Perceived)
async def assess_message(heard: Perceived, ctx: Context[PairState, Tuning]) -> list[Event]:
    assessed = assess(ctx.state, heard, ctx.at, ctx.tuning)
    if assessed.user:
        _report(assessed.user.gemeldet, assessed.user.perception, ctx)
    return [assessed]


@service.on(Segmented)
async def assess_own_turn(said: Segmented, ctx: Context[PairState, Tuning]) -> list[Event]:
    assessed = assess_reply(ctx.state, said, ctx.turn, ctx.at, ctx.tuning)
    if assessed.perception:
        _report(assessed.nova.gemeldet, assessed.perception, ctx)
    return [assessed]


@service.on(ProfilesDistilled, background=True)
async def follow_profiles(_: ProfilesDistilled, ctx: Context[PairState, Tuning]) -> list[Event]:
    """The event holds only the profiles that changed."""
    try:
        profiles = await ctx.ask(ReadProfiles())
    except Unavailable:
        ctx.note("the profiles are unavailable, so the usual styles stay as they were")
        return []
    styles = usual_styles(profiles.user, profiles.nova)
    return [] if styles == ctx.state.usual else [UsualStylesChanged(styles=styles)]


def _report(
    fields: tuple[str, ...], perception: Perception, ctx: Context[PairState, Tuning]
) -> None:
    for field in fields:
        ctx.loud(f"the gate does not know this {field}", value=getattr(perception, field))
