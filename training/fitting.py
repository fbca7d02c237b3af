"""The training loop of the tagger and the ranker."""

import random
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import torch

from novaberg_models.published import Published

SEED = 7
PADDING = 1
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
"""It is twice as fast where the CPU has it, and far slower where not."""

_TOKENS_A_BATCH = 768
_WARM_UP = 0.05


class Sample(Protocol):
    @property
    def ids(self) -> list[int]: ...


SampleT = TypeVar("SampleT", bound=Sample)


def pretrained(kind: Any, model: Published, **options: object) -> Any:
    """Without dropout, whose random numbers take a CPU longer than the layers do."""
    return kind.from_pretrained(
        model.repository, revision=model.revision, attn_implementation="eager", **options
    ).eval()


def padded(samples: Sequence[Sample]) -> tuple[torch.Tensor, torch.Tensor]:
    """The tokens, and which of them are real."""
    rows = [torch.tensor(sample.ids) for sample in samples]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PADDING)
    return ids, ids != PADDING


def fit(
    optimizer: torch.optim.Optimizer,
    epochs: Sequence[Sequence[SampleT]],
    loss_of: Callable[[Sequence[SampleT]], torch.Tensor],
) -> None:
    """The rate rises, then falls to nothing."""
    batches = [batch for samples in epochs for batch in _batches(samples)]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / len(batches) / _WARM_UP, 1 - step / len(batches))
    )
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches, 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            seconds, mean = time.monotonic() - started, sum(losses[-100:]) / 100
            print(f"{step}/{len(batches)}: loss {mean:.3f}, {seconds:.0f} s", file=sys.stderr)


def _batches(samples: Sequence[SampleT]) -> list[list[SampleT]]:
    """Samples of about the same length share a batch, so that little of it is padding."""
    chance, batches = random.Random(len(samples)), [list[SampleT]()]
    for sample in sorted(samples, key=lambda s: len(s.ids) + chance.uniform(0, 6)):
        if len(sample.ids) * (len(batches[-1]) + 1) > _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(sample)
    chance.shuffle(batches)
    return batches
