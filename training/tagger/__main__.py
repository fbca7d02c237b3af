"""Fine-tune the encoder into the tagger: `python -m training.tagger [--on FILE …]`."""

import argparse
import random
from collections.abc import Sequence

import onnx
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel

from novaberg_models.graph import tagger_graph, weights_in
from novaberg_models.network import DIMENSIONS
from novaberg_models.published import ENCODER, TAGGER_GRAPH
from novaberg_models.tagger import ACT_COLUMNS, LABELS, MARK_COLUMNS, OPENS_SEGMENT, SPAN_COLUMNS
from training.fitting import SEED, fit, padded, pretrained
from training.tagger.corpus import read_corpus
from training.tagger.samples import Sample, sample_of
from training.tagger.validation import split
from training.tagger.variants import Variants

EPOCHS = 7
_RATE, _HEAD_RATE = 2e-4, 2e-3
_SHARE_GOING_ON, _REPEATS = 0.5, 3
_MARK_WEIGHT = torch.tensor(3.0)
"""Marks are rare, and would otherwise be learnt as never holding."""


def main(new: Sequence[str]) -> None:
    torch.manual_seed(SEED)
    encoder = pretrained(AutoModel, ENCODER, add_pooling_layer=False)
    encoder.embeddings.word_embeddings.requires_grad_(False)
    head, dropout = torch.nn.Linear(DIMENSIONS, LABELS), torch.nn.Dropout(0.1)

    def loss_of(batch: Sequence[Sample]) -> torch.Tensor:
        states = encoder(*padded(batch)).last_hidden_state
        words = torch.cat([row[sample.firsts] for row, sample in zip(states, batch, strict=True)])
        scores = head(dropout(words)).float()
        opens, acts, marks, spans = (
            torch.tensor([getattr(target, name) for sample in batch for target in sample.targets])
            for name in ("opens", "act", "marks", "span")
        )
        marked = scores[:, MARK_COLUMNS]
        return (
            binary_cross_entropy_with_logits(scores[:, OPENS_SEGMENT], opens.float())
            + cross_entropy(scores[:, ACT_COLUMNS], acts, label_smoothing=0.02)
            + 3 * binary_cross_entropy_with_logits(marked, marks.float(), pos_weight=_MARK_WEIGHT)
            + cross_entropy(scores[:, SPAN_COLUMNS], spans)
        )

    chance, trained, share = random.Random(SEED), split()[0], _SHARE_GOING_ON if new else 1
    if new:
        shipped = {n: torch.tensor(w) for n, w in weights_in(onnx.load(TAGGER_GRAPH)).items()}
        head.load_state_dict({name: shipped.pop(f"head.{name}") for name in head.state_dict()})
        encoder.load_state_dict(encoder.state_dict() | shipped)
        corpus = read_corpus()
        stressed = {message for name in new for message in corpus[f"messages/{name}"]}
        trained += [message for message in trained if message in stressed] * _REPEATS
    variants = Variants(trained, chance)
    epochs = (variants.epoch() for _ in range(1 if new else EPOCHS))
    samples = [[s for s in map(sample_of, epoch) if s.targets] for epoch in epochs]
    layers = [parameter for parameter in encoder.parameters() if parameter.requires_grad]
    groups = [{"params": layers}, {"params": list(head.parameters()), "lr": share * _HEAD_RATE}]
    fit(torch.optim.AdamW(groups, share * _RATE, fused=True), samples, loss_of)
    weights = {**encoder.state_dict(), **head.state_dict(prefix="head.")}
    onnx.save(tagger_graph({name: w.numpy() for name, w in weights.items()}), TAGGER_GRAPH)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    help_text = "go on from the shipped weights for one epoch, which repeats these of messages/"
    parser.add_argument("--on", nargs="+", default=[], metavar="FILE", help=help_text)
    main(parser.parse_args().on)
