# /// script
# dependencies = ["mem0ai==2.2.1"]
# ///
"""Prints the median milliseconds of mem0's search, with its default store and given vectors.

It runs in an environment of its own, so that mem0 is no dependency of the project.
"""

import os
import statistics
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import numpy as np


def main(folder: Path) -> None:
    # The key is never used: the embedder is replaced, and a search calls no language model.
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder), OPENAI_API_KEY="unused")
    from mem0 import Memory

    memories, questions = np.load(folder / "memories.npy"), np.load(folder / "questions.npy")
    store = {"path": str(folder / "qdrant"), "embedding_model_dims": memories.shape[1]}
    memory = Memory.from_config({"vector_store": {"provider": "qdrant", "config": store}})
    memory.embedding_model = SimpleNamespace(embed=lambda text, _: questions[int(text)].tolist())
    payloads = [{"user_id": "me", "data": f"Erinnerung {n}"} for n in range(len(memories))]
    memory.vector_store.insert(memories.tolist(), payloads, [str(uuid4()) for _ in payloads])
    took = []
    for number in range(len(questions)):
        started = time.perf_counter()
        found = memory.search(str(number), filters={"user_id": "me"}, top_k=3)
        took.append((time.perf_counter() - started) * 1000)
        assert len(found["results"]) == 3
    print(statistics.median(took))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
