"""Write a Llama-like model as a 4-bit GGUF file. A program: NAME FOLDER FILE."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray
from tqdm import tqdm

from novaberg_models.local.catalogue import MODELS, LanguageModel

_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Tensor:
    """In bfloat16, which numpy lacks, so that the safetensors library cannot load it."""

    name: str
    file: Path
    offset: int
    shape: tuple[int, ...]

    @property
    def kind(self) -> Kind:
        if len(self.shape) == 1:
            return Kind.F32
        # The token table also chooses each next token, and suffers most from rounding.
        return Kind.Q8_0 if "embed_tokens" in self.name else Kind.Q4_0

    def bits(self) -> NDArray[np.uint16]:
        count = prod(self.shape)
        return np.fromfile(self.file, np.uint16, count, offset=self.offset).reshape(self.shape)


def convert(model: LanguageModel, folder: Path, target: Path) -> None:
    config = _read(folder / "config.json")
    architecture = _ARCHITECTURES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_name(model.name)
    _add_shape(writer, config)
    _add_tokenizer(writer, folder, config, model.splitter)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    tensors = [each for file in sorted(folder.glob("*.safetensors")) for each in _tensors(file)]
    for tensor in tensors:
        name = names.get_name(tensor.name, try_suffixes=(".weight",))
        assert name, tensor.name
        size = prod(gguf.quant_shape_to_byte_shape(tensor.shape, tensor.kind))
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, tensor.kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for tensor in tqdm(tensors, desc="Converting", unit=" tensors", disable=None, leave=False):
        writer.write_tensor_data(_quantised(tensor, config))
    writer.close()


def _read(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _add_tokenizer(
    writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any], splitter: str
) -> None:
    tokenizer = _read(folder / "tokenizer.json")
    tokens = {n: (text, gguf.TokenType.NORMAL) for text, n in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    texts, kinds = zip(*(tokens[n] for n in range(config["vocab_size"])), strict=True)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = _read(folder / "tokenizer_config.json").get("chat_template")
    writer.add_chat_template(template or (folder / "chat_template.jinja").read_text("utf-8"))


def _tensors(file: Path) -> Iterator[Tensor]:
    with file.open("rb") as opened:
        header = json.loads(opened.read(int.from_bytes(opened.read(8), "little")))
        start = opened.tell()
    header.pop("__metadata__", None)
    for name, entry in header.items():
        assert entry["dtype"] == "BF16", name
        yield Tensor(name, file, start + entry["data_offsets"][0], tuple(entry["shape"]))


def _quantised(tensor: Tensor, config: dict[str, Any]) -> NDArray[Any]:
    bits = tensor.bits()
    if "q_proj" in tensor.name or "k_proj" in tensor.name:
        # Transformers rotates a head's two halves against each other, and llama.cpp neighbours.
        half = config["hidden_size"] // config["num_attention_heads"] // 2
        bits = bits.reshape(-1, 2, half, bits.shape[1]).swapaxes(1, 2).reshape(bits.shape)
    parts = np.split(bits, range(_ROWS_AT_ONCE, len(bits), _ROWS_AT_ONCE))
    floats = ((part.astype(np.uint32) << 16).view(np.float32) for part in parts)
    return np.concatenate([gguf.quantize(part, tensor.kind) for part in floats])


if __name__ == "__main__":
    convert(MODELS[sys.argv[1]], Path(sys.argv[2]), Path(sys.argv[3]))
