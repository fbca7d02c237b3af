"""The encoder's files in the cache folder, fetched and converted on first use."""

import subprocess
import sys
from pathlib import Path

from novaberg_models.downloads import cache_folder, fetch_once

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Stored embeddings and trained heads fit these weights only.
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"

GRAPH = "layers.onnx"
TOKEN_TABLE = "tokens.float16"
TOKENIZER = "sentencepiece.bpe.model"

_FOLDER = "encoder-minilm-l12-int8-2"


def encoder_folder() -> Path:
    return fetch_once(cache_folder() / _FOLDER, "the sentence encoder", _convert_apart)


def _convert_apart(target: Path) -> None:
    # A process of its own gives back the memory that the download and the conversion take.
    command = [sys.executable, "-m", "novaberg_models.encoder.conversion", str(target)]
    child = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if child.returncode != 0:
        raise RuntimeError(child.stdout or f"the conversion ended with status {child.returncode}")
