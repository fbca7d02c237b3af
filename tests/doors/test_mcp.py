from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


@asynccontextmanager
async def connected(web, **options):
    _, token = await web.new_user()
    headers = {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(f"{web.url}/mcp", http_client=http), **options) as client,
    ):
        yield client


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def test_the_official_client_lists_and_calls_every_tool(web):
    async with connected(web) as anna:
        tools = (await anna.list_tools()).tools
        await call(anna, "tell", text="Mein Bruder Jost wohnt in Lübeck.")
        await call(anna, "tell", text="Trag mir morgen um 15 Uhr Friseur ein.")
        await call(anna, "tell", text="Schreib Linsen auf die Einkaufsliste.")
        await call(anna, "tell", text="Ja")
        await call(
            anna, "tell", text="Ich habe große Angst vor der Prüfung, ich schlafe kaum noch."
        )

        told = await call(anna, "tell", text="Wo wohnt Jost?")
        (mappe,) = (await call(anna, "mappe", name="jost"))["mappen"]
        recalled = await call(anna, "recall", query="Angst vor der Prüfung")
        (entry,) = (await call(anna, "calendar", period="morgen"))["entries"]
        (note,) = (await call(anna, "notes"))["notes"]

    assert [tool.name for tool in tools] == ["tell", "recall", "mappe", "calendar", "notes"]
    assert all(tool.output_schema["properties"] for tool in tools)
    assert "Lübeck" in told["reply"]
    assert ("wohnt_in", "Lübeck") in [
        (fact["beziehung"], fact["objekt"]) for fact in mappe["facts"]
    ]
    assert any("Prüfung" in memory["text"] for memory in recalled["memories"])
    assert (entry["titel"], entry["start"][-5:]) == ("Friseur", "15:00")
    assert "Linsen" in note["inhalt"]


async def test_two_users_at_once_each_read_their_own(web):
    async with connected(web) as anna, connected(web, mode="legacy") as ben:
        await call(anna, "tell", text="Ich wohne in Kassel.")

        assert "Kassel" in str(await call(anna, "mappe"))
        assert "Kassel" not in str(await call(ben, "recall", query="Wo wohne ich?"))
        assert (await call(ben, "calendar", period="3.4.2027 bis 9.4.2027"))["entries"] == []


async def test_bad_arguments_come_back_as_errors_that_name_the_cause(web):
    async with connected(web) as client:
        empty = await client.call_tool("tell", {"text": " "})
        unreadable = await client.call_tool("calendar", {"period": "31.4."})

    assert empty.is_error
    assert "the message is empty" in empty.content[0].text
    assert unreadable.is_error
    assert "German period" in unreadable.content[0].text
