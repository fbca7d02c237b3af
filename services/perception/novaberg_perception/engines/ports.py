"""The two questions that perception asks."""

import asyncio

from novaberg_mesh import Port
from novaberg_models.chat import ModelClient
from novaberg_perception.domain.readings import Labels, Segmentation, Utterance
from novaberg_perception.engines.embedded import labelling, segmenting
from novaberg_perception.engines.llm import reader


async def _perceive_with_second_opinion(model: ModelClient, utterance: Utterance) -> Labels:
    """The help line must not depend on which model the operator chose."""
    labels = await reader.perceive(model, utterance)
    gefahr = labels.gefahr or await asyncio.to_thread(labelling.senses_danger, utterance.text)
    return labels.model_copy(update={"gefahr": gefahr})


PERCEIVE = Port("perceive", Labels, labelling.perceive, _perceive_with_second_opinion)
SEGMENT = Port("segment", Segmentation, segmenting.segment, reader.segment)
