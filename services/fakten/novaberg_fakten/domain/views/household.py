"""What anyone who gives the user advice must know."""

from novaberg_contracts.fakten import FactRecord, Facts, ReadHousehold
from novaberg_fakten.domain.validity import holds
from novaberg_fakten.domain.views.reader import Reader

_OF_ANYONE = ("hat_allergie", "ernaehrt_sich", "gestorben")
_OF_THE_USER = ("heisst", "hat_kind", "hat_haustier")
_COUPLES = ("hat_partner", "verheiratet_mit")


def household(reader: Reader, query: ReadHousehold) -> Facts:
    user = reader.graph.user

    def matters(fact: FactRecord) -> bool:
        if fact.beziehung in _COUPLES:
            return user in (fact.subjekt, fact.objekt)
        is_own = fact.subjekt == user and fact.beziehung in _OF_THE_USER
        return is_own or fact.beziehung in _OF_ANYONE

    current = (f for f in reader.graph.facts.values() if not f.nichtig and holds(f, reader.now))
    facts = sorted(filter(matters, current), key=lambda fact: (fact.subjekt != user, -fact.nummer))
    shown = sorted(facts[: query.limit], key=lambda fact: fact.nummer)
    return Facts(facts=tuple(map(reader.fact, shown)), more=len(facts) > query.limit)
