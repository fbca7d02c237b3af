"""Fetch the published encoder and write it in the form that we run. A program: FOLDER."""

import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from novaberg_models.encoder.files import GRAPH, REPOSITORY, REVISION, TOKEN_TABLE, TOKENIZER
from novaberg_models.encoder.graph import bert_graph


def fetch(name: str) -> str:
    return hf_hub_download(REPOSITORY, name, revision=REVISION)


def convert(folder: Path) -> None:
    weights = load_file(fetch("model.safetensors"))
    shutil.copyfile(fetch(TOKENIZER), folder / TOKENIZER)
    weights["embeddings.word_embeddings.weight"].astype(np.float16).tofile(folder / TOKEN_TABLE)
    onnx.save(bert_graph(weights), folder / GRAPH)


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]))
    except Exception as error:
        # The parent puts this line into its own message; stderr belongs to the progress bar.
        print(f"{type(error).__name__}: {error}".rstrip("."))
        sys.exit(1)
