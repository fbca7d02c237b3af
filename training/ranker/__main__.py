"""Train the ranker's adapter: `python -m training.ranker`."""

import random
from collections.abc import Callable, Iterator, Sequence

import torch
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModelForSequenceClassification

from novaberg_models.network import DIMENSIONS
from novaberg_models.published import RANKER, RANKER_ADAPTER
from training.fitting import HAS_BFLOAT16, SEED, fit, padded, pretrained
from training.ranker.samples import Sample, near_misses, read_examples, strangers

_KEPT = 0.4
"""Of the trained change. With all of it, the ranker unlearns how to rank."""
_RANK, _RATE, _HEAD_RATE = 16, 1e-3, 3e-4


class Adapted(torch.nn.Module):
    """A frozen layer with a change of low rank (LoRA), which is all that we need to ship."""

    def __init__(self, frozen: torch.nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen.bfloat16() if HAS_BFLOAT16 else frozen
        self.down = torch.nn.Linear(frozen.in_features, _RANK, bias=False)
        self.up = torch.nn.Linear(_RANK, frozen.out_features, bias=False)
        torch.nn.init.zeros_(self.up.weight)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.frozen(states) + self.up(self.down(states))


def main() -> None:
    torch.manual_seed(SEED)
    model = pretrained(AutoModelForSequenceClassification, RANKER).requires_grad_(False)
    body, span = model.roberta, torch.nn.Linear(DIMENSIONS, 2)
    adapters = {n: Adapted(m) for n, m in body.named_modules() if isinstance(m, torch.nn.Linear)}
    factors = {}
    for name, adapter in adapters.items():
        body.set_submodule(name, adapter)
        factors[f"{name}.weight.up"] = adapter.up.weight
        factors[f"{name}.weight.down"] = adapter.down.weight
    classifier = dict(model.classifier.requires_grad_().named_parameters("classifier"))
    factors |= dict(span.named_parameters("span"))

    def loss_of(batch: Sequence[Sample]) -> torch.Tensor:
        ids, real = padded(batch)
        states = body(ids, real).last_hidden_state
        answers = torch.tensor([sample.answer is not None for sample in batch])
        scores = model.classifier(states)[:, 0].float()
        # Where there is no answer, both ends point at the first token.
        ends = torch.tensor([sample.answer or (0, 0) for sample in batch])
        places = span(states).float().masked_fill(~real[..., None], -1e4)
        loss = binary_cross_entropy_with_logits(scores, answers.float())
        return loss + 0.5 * cross_entropy(places, ends)

    def train(share: float, *stage: Callable[..., Iterator[Sample]]) -> None:
        groups = [
            {"params": [*factors.values()], "lr": share * _RATE},
            {"params": [*classifier.values()], "lr": share * _HEAD_RATE},
        ]
        epochs = [list(samples_of(examples, chance)) for samples_of in stage]
        fit(torch.optim.AdamW(groups, fused=True), epochs, loss_of)

    examples, chance = read_examples(), random.Random(SEED)
    published = {name: weight.detach().clone() for name, weight in classifier.items()}
    train(1, near_misses, near_misses)
    train(0.6, strangers)
    for name, weight in classifier.items():
        weight.data.lerp_(published[name], 1 - _KEPT)
    for adapter in adapters.values():
        adapter.up.weight.data *= _KEPT
    save_file({n: w.detach().half() for n, w in (factors | classifier).items()}, RANKER_ADAPTER)


if __name__ == "__main__":
    main()
