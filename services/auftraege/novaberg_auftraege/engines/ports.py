"""The one question that the order procedure asks."""

from novaberg_auftraege.domain.readings import Rewritten
from novaberg_auftraege.engines import embedded, llm
from novaberg_mesh import Port

REWRITE = Port("rewrite", Rewritten, embedded.rewrite, llm.rewrite, threaded=False)
