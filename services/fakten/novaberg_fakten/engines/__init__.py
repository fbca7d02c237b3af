"""Turns candidates into triples, with a language model or from the parse that they carry."""

from novaberg_fakten.engines import embedded, llm
from novaberg_fakten.engines.port import Classification, Request
from novaberg_mesh import Port

CLASSIFY = Port("fakten.classify", Classification, embedded.classify, llm.classify, threaded=False)

__all__ = ["CLASSIFY", "Classification", "Request"]
