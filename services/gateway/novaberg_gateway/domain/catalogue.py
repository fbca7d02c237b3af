"""The events and queries as an AsyncAPI document, generated from their classes."""

from collections.abc import Iterator
from functools import cache
from inspect import cleandoc
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from novaberg_contracts import EVENT_TYPES, Envelope, Event, Query, subjects
from novaberg_contracts.base import PRIVATE_TYPES
from novaberg_contracts.services import SERVICES

Json = dict[str, Any]
Schemas = dict[type[BaseModel], Json]
_PAIR = {"description": "The opaque token of one user with one character."}


class _Draft7(GenerateJsonSchema):
    """AsyncAPI reads JSON Schema draft 7, and has a `discriminator` of another shape."""

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        union = super().tagged_union_schema(schema)
        union.pop("discriminator", None)
        return union

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        array = super().tuple_schema(schema)
        if "prefixItems" in array:
            array["items"] = array.pop("prefixItems")
        return array


@cache
def asyncapi(version: str) -> Json:
    events = {name: kind for name, kind in EVENT_TYPES.items() if _is_ours(name)}
    queries = {kind.query_type: kind for kind in _queries(Query) if _is_ours(kind.query_type)}
    answers = [kind.answer_type for kind in queries.values()]
    models: list[type[BaseModel]] = [Envelope, *events.values(), *queries.values(), *answers]
    references, definitions = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Draft7,
    )
    schemas = {model: references[model, "validation"] for model in models}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Novaberg",
            "version": version,
            "description": f"The events in the JetStream stream `{subjects.STREAM}`, and the "
            "queries beside it. A name begins with the service that emits or answers it.",
        },
        "defaultContentType": "application/json",
        "channels": {
            **{f"event.{name}": _event_channel(kind, schemas) for name, kind in events.items()},
            **{f"query.{name}": _query_channel(kind, schemas) for name, kind in queries.items()},
            **{f"answer.{name}": _answer_channel(kind, schemas) for name, kind in queries.items()},
        },
        "operations": {
            **{f"emit.{name}": _operation("send", "event", name) for name in events},
            **{
                f"answer.{name}": _operation("receive", "query", name)
                | {"reply": {"channel": {"$ref": f"#/channels/answer.{name}"}}}
                for name in queries
            },
        },
        "components": {"schemas": definitions["$defs"]},
    }


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] in (*SERVICES, "mesh") and name not in PRIVATE_TYPES


def _queries(base: type[Query[Any]]) -> Iterator[type[Query[Any]]]:
    for kind in base.__subclasses__():
        if "query_type" in vars(kind):
            yield kind
        yield from _queries(kind)


def _event_channel(kind: type[Event], schemas: Schemas) -> Json:
    own = _object(
        type={"const": kind.event_type}, version={"const": kind.event_version}, data=schemas[kind]
    )
    return {
        "address": subjects.event("{pair}", kind.event_type),
        "parameters": {"pair": _PAIR},
        "messages": _message(kind, {"allOf": [schemas[Envelope], own]}),
    }


def _query_channel(kind: type[Query[Any]], schemas: Schemas) -> Json:
    request = _object(
        pair={"type": "string", **_PAIR},
        at={"type": "string", "format": "date-time"},
        query=schemas[kind],
    )
    return {"address": subjects.query(kind.query_type), "messages": _message(kind, request)}


def _answer_channel(kind: type[Query[Any]], schemas: Schemas) -> Json:
    """Without an address, as the answer goes to the asker's inbox."""
    response = _object(
        answer={"anyOf": [schemas[kind.answer_type], {"type": "null"}]},
        error={"type": ["string", "null"]},
    )
    return {"address": None, "messages": _message(kind.answer_type, response)}


def _operation(action: str, family: str, name: str) -> Json:
    return {
        "action": action,
        "channel": {"$ref": f"#/channels/{family}.{name}"},
        "tags": [{"name": name.partition(".")[0]}],
    }


def _message(kind: type[BaseModel], payload: Json) -> Json:
    return {kind.__name__: {"description": cleandoc(kind.__doc__ or ""), "payload": payload}}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}
