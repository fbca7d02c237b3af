"""Train the embedded perception: `python -m training.perception [--validate]`."""

import argparse
import shelve
import zlib

from novaberg_models.downloads import cache_folder
from novaberg_perception.engines.embedded.features import meaning, terms
from novaberg_perception.engines.embedded.heads import WEIGHTS
from training.perception.corpus import read_corpus
from training.perception.fitting import Sample, fit
from training.perception.lives import read_alarming, read_lives, with_excerpts
from training.perception.validation import held_out, report


def read_samples() -> list[Sample]:
    everything = with_excerpts([*read_lives(), *read_alarming(), *read_corpus()])
    examples = list({example.text: example for example in everything}.values())
    cache_folder().mkdir(parents=True, exist_ok=True)
    # Another encoder, or another way to read it, must not meet old vectors.
    fingerprint = zlib.crc32(meaning("Fingerabdruck").tobytes())
    with shelve.open(cache_folder() / f"training-meanings-{fingerprint}") as known:
        known.update({e.text: meaning(e.text) for e in examples if e.text not in known})
        return [Sample(e, known[e.text], terms(e.text, e.rolle)) for e in examples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    validate = parser.parse_args().validate
    samples = read_samples()
    if validate:
        print(*report(held_out(samples)), sep="\n")
    else:
        fit(samples).save(WEIGHTS)
        print(f"Trained on {len(samples)} sentences: {WEIGHTS}")


if __name__ == "__main__":
    main()
