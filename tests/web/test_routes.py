"""Walks the application's own route table, so that a new route is covered without being listed."""

import re
from uuid import uuid4

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus

from novaberg_gateway.http.app import create_app
from tests.support.imports import vcard

FILES = ("/", "/worker.js", "/web/js/relations.js")
PUBLIC = {*(("GET", path) for path in FILES), ("GET", "/health"), ("POST", "/api/session")}
OPERATORS_ONLY = ("/api/health", "/api/dead-letters", "/metrics")
SECRETS = ("Quendolin", "Wuppertal", "Safranfäden", "Hörtest", "Emojis")
# One body that every route with a plain JSON body can take.
BODY = {"wert": "Gera", "name": "Ute", "zeit": "morgen um 8", "text": "Hallo", "quelle": "Lexikon"}


@pytest.fixture(scope="module")
def table(site):
    return list(iter_route_contexts(create_app(site.web.door).routes))


@pytest.fixture(scope="module")
def routes(table):
    return [(method, route.path) for route in table for method in sorted(route.methods or ())]


@pytest.fixture(scope="module")
async def owner(site):
    async with site.person() as owner:
        await owner.say(
            "Meine Schwester Quendolin wohnt in Wuppertal.",
            "Erstelle eine Notiz Gewürze: Safranfäden kaufen.",
            "Trag für übermorgen um 9 den Hörtest ein.",
            "Antworte ab jetzt ohne Emojis.",
            "Ja",
        )
        await owner.http.post("/api/contacts/import", content=vcard("Henrike Roth"))
        yield owner


@pytest.fixture(scope="module")
async def ids(owner):
    """What the owner holds, by the name of the path parameter that takes it."""
    return {
        "entity_id": await owner.entity("Quendolin"),
        "fact_id": (await owner.fact("Quendolin", "wohnt_in"))["id"],
        "note_id": (await owner.get("notes"))["notes"][0]["id"],
        "entry_id": (await owner.get("calendar"))["entries"][0]["id"],
        "directive_id": (await owner.get("directives"))["direktiven"][0]["id"],
        "device": (await owner.get("session"))["device"],
        "import_id": (await owner.get("imports"))["imports"][0]["id"],
        "turn": 1,
        "service": "fakten",
    }


async def call(http, method, path, ids, **options):
    url = re.sub(r"\{(\w+).*?\}", lambda found: str(ids.get(found[1], uuid4())), path)
    body = None if method in ("GET", "HEAD") else {**BODY, "other": ids["entity_id"]}
    return await http.request(method, url, json=body, **options)


async def secrets_seen(person, routes, ids, **options):
    texts = [(await call(person.http, *route, ids, **options)).text for route in routes]
    return {secret for secret in SECRETS for text in texts if secret in text}


def test_the_table_hides_no_routes_behind_a_mount(table):
    assert {route.path for route in table if not route.methods} == {"/web", "/ws/chat"}


@pytest.mark.parametrize("token", [None, "nb_unknown"])
async def test_every_route_needs_a_token(site, routes, ids, token):
    async with site.web.http(token) as http:
        statuses = {route: (await call(http, *route, ids)).status_code for route in routes}
    assert {route for route, status in statuses.items() if status != 401} == PUBLIC
    with pytest.raises(InvalidStatus, match="401"):
        async with site.web.chat(token):
            pass


async def test_only_the_operators_routes_are_forbidden_to_a_user(person, routes, ids):
    forbidden = [r for r in routes if (await call(person.http, *r, ids)).status_code == 403]
    assert forbidden == [route for route in routes if route[1].startswith(OPERATORS_ONLY)]
    assert ("GET", "/api/health") in forbidden


async def test_every_route_refuses_a_foreign_origin(person, routes, ids):
    foreign = {"Origin": "https://elsewhere.example"}
    statuses = {(await call(person.http, *r, ids, headers=foreign)).status_code for r in routes}
    assert statuses == {403}


@pytest.mark.parametrize("operator", [False, True])
async def test_nobody_reads_or_changes_another_users_data(site, owner, routes, ids, operator):
    reads = [route for route in routes if route[0] == "GET"]
    before = await site.web.door.holdings(owner.name, "nova")
    async with site.person(operator) as other:
        await other.say("Guten Morgen!")
        assert not await secrets_seen(other, routes, ids, params={"user": owner.name})

    assert await site.web.door.holdings(owner.name, "nova") == before
    assert await secrets_seen(owner, reads, ids) == set(SECRETS)


async def test_the_description_covers_the_api(person, routes):
    described = (await person.get("openapi.json"))["paths"]
    undescribed = {path for _, path in routes if path.startswith("/api/")} - set(described)
    assert undescribed == {"/api/openapi.json"}
