"""The two questions that perception asks."""

from novaberg_mesh import Port
from novaberg_perception.domain.readings import Labels, Segmentation
from novaberg_perception.engines.embedded import labelling, segmenting

PERCEIVE = Port("perceive", Labels, labelling.perceive)
SEGMENT = Port("segment", Segmentation, segmenting.segment)
