"""The two questions that the order procedure asks."""

from novaberg_auftraege.domain.readings import Classified, Rewritten
from novaberg_auftraege.engines import embedded, llm
from novaberg_mesh import Port

CLASSIFY = Port("classify", Classified, embedded.classify, llm.classify, threaded=False)
REWRITE = Port("rewrite", Rewritten, embedded.rewrite, llm.rewrite, threaded=False)
