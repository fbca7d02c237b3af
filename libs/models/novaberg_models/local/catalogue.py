"""The published language models that we can convert."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    size: int
    sha256: str


@dataclass(frozen=True)
class LanguageModel:
    name: str
    repository: str
    revision: str
    files: Mapping[str, File]
    splitter: str
    """llama.cpp's name for the way that its tokenizer cuts words."""
    converted_size: int

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files.values())


SMOLLM3 = LanguageModel(
    "SmolLM3-3B",
    "HuggingFaceTB/SmolLM3-3B",
    "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    {
        "chat_template.jinja": File(
            5_572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"
        ),
        "config.json": File(
            1_915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"
        ),
        "model-00001-of-00002.safetensors": File(
            4_966_315_264, "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd"
        ),
        "model-00002-of-00002.safetensors": File(
            1_183_919_744, "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43"
        ),
        "tokenizer.json": File(
            17_208_819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"
        ),
        "tokenizer_config.json": File(
            50_387, "59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be"
        ),
    },
    splitter="llama-bpe",
    converted_size=1_900_000_000,
)
# For tests. It proves conversion and protocol, and speaks no German.
SMOLLM2_TINY = LanguageModel(
    "SmolLM2-135M-Instruct",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    {
        "config.json": File(
            861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"
        ),
        "model.safetensors": File(
            269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"
        ),
        "tokenizer.json": File(
            2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
        ),
        "tokenizer_config.json": File(
            3_764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"
        ),
    },
    splitter="smollm",
    converted_size=100_000_000,
)
MODELS = {model.name: model for model in (SMOLLM3, SMOLLM2_TINY)}
