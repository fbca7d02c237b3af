"""The gate's port."""

from novaberg_mesh import Port
from novaberg_timeline.engines.llm import judge_with_model
from novaberg_timeline.engines.readings import GateAnswer, GateRequest


def take_readings(request: GateRequest) -> GateAnswer:
    """The embedded engine read the clauses when it made the candidates."""
    return GateAnswer(ereignisse=tuple(candidate.ereignis for candidate in request.kandidaten))


GATE = Port("events", GateAnswer, take_readings, judge_with_model, threaded=False)
