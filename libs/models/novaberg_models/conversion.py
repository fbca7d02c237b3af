"""Fetch a published model and write it in the form that we run. A program: MODEL FOLDER."""

import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from safetensors.numpy import load_file

from novaberg_models.graph import Weights, encoder_graph, ranker_graph
from novaberg_models.published import (
    ENCODER,
    GRAPH,
    RANKER,
    RANKER_ADAPTER,
    TOKEN_TABLE,
    TOKENIZER,
)


def convert_encoder(folder: Path) -> None:
    weights = load_file(ENCODER.fetch("model.safetensors"))
    shutil.copyfile(ENCODER.fetch(TOKENIZER), folder / TOKENIZER)
    _write(weights, encoder_graph(weights), folder)


def convert_ranker(folder: Path) -> None:
    published = load_file(RANKER.fetch("model.safetensors"))
    weights = {name.removeprefix("roberta."): array for name, array in published.items()}
    _write(weights, ranker_graph(adapted(weights, load_file(RANKER_ADAPTER))), folder)


def adapted(weights: Weights, adapter: Weights) -> Weights:
    """`NAME.up` and `NAME.down` are the factors of a change of `NAME`. Other arrays replace."""
    trained = {name: array.astype(np.float32) for name, array in adapter.items()}
    changes = {
        name: array + trained.pop(f"{name}.up") @ trained.pop(f"{name}.down")
        for name, array in weights.items()
        if f"{name}.up" in trained
    }
    return {**weights, **changes, **trained}


def _write(weights: Weights, graph: onnx.ModelProto, folder: Path) -> None:
    weights["embeddings.word_embeddings.weight"].astype(np.float16).tofile(folder / TOKEN_TABLE)
    onnx.save(graph, folder / GRAPH)


if __name__ == "__main__":
    try:
        {"encoder": convert_encoder, "ranker": convert_ranker}[sys.argv[1]](Path(sys.argv[2]))
    except Exception as error:
        # The parent puts this line into its own message; stderr belongs to the progress bar.
        print(f"{type(error).__name__}: {error}".rstrip("."))
        sys.exit(1)
