"""The published models that we fetch, and their converted files in the cache folder."""

import hashlib
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from novaberg_models.downloads import cache_folder, fetch_once, require_hash, sha256_of

GRAPH = "layers.onnx"
TOKEN_TABLE = "tokens.float16"
TOKENIZER = "sentencepiece.bpe.model"

WEIGHTS = Path(__file__).with_name("weights")
TAGGER_GRAPH = WEIGHTS / "tagger.onnx"
RANKER_ADAPTER = WEIGHTS / "ranker.safetensors"
QUESTION_MAP = WEIGHTS / "questions.npy"


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str
    hashes: Mapping[str, str]
    """The SHA-256 of each file that we use."""

    def fetch(self, name: str) -> str:
        from huggingface_hub import hf_hub_download

        download = partial(hf_hub_download, self.repository, name, revision=self.revision)
        path = download()
        if sha256_of(Path(path)) != self.hashes[name]:
            # The hub's cache would hand out a damaged file for ever.
            path = download(force_download=True)
            require_hash(f"{self.repository}/{name}", sha256_of(Path(path)), self.hashes[name])
        return path


# Stored embeddings and everything that we trained fit these revisions only.
ENCODER = Published(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        TOKENIZER: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
)
RANKER = Published(
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    {"model.safetensors": "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4"},
)


def encoder_folder() -> Path:
    target = cache_folder() / "encoder-minilm-l12-int8-2"
    return fetch_once(target, "the sentence encoder", partial(_convert_apart, "encoder"))


def ranker_folder() -> Path:
    """Our adapter is merged into the published weights, so each adapter has its own folder."""
    adapter = hashlib.sha256(RANKER_ADAPTER.read_bytes()).hexdigest()[:8]
    target = cache_folder() / f"ranker-mminilm-l12-int8-{adapter}"
    return fetch_once(target, "the ranker", partial(_convert_apart, "ranker"))


def _convert_apart(model: str, target: Path) -> None:
    # A process of its own gives back the memory that the download and the conversion take.
    command = [sys.executable, "-m", "novaberg_models.conversion", model, str(target)]
    child = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if child.returncode != 0:
        raise RuntimeError(child.stdout or f"the conversion ended with status {child.returncode}")
