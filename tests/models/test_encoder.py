import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors import safe_open

from novaberg_models import encoder, published
from novaberg_models.downloads import DownloadError
from novaberg_models.encoder import encode, token_ids


def plain_forward_pass(ids):
    """BERT in floating point, straight from the published weights."""
    with safe_open(published.ENCODER.fetch("model.safetensors"), "np") as file:
        weight = file.get_tensor

        def dense(x, name):
            return x @ weight(f"{name}.weight").T + weight(f"{name}.bias")

        def norm(x, name):
            x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
            return x * weight(f"{name}.LayerNorm.weight") + weight(f"{name}.LayerNorm.bias")

        table = file.get_slice("embeddings.word_embeddings.weight")
        x = np.concatenate([table[i : i + 1] for i in ids])
        x += weight("embeddings.position_embeddings.weight")[: len(ids)]
        x = norm(x + weight("embeddings.token_type_embeddings.weight")[0], "embeddings")
        for layer in (f"encoder.layer.{n}" for n in range(12)):
            q, k, v = (
                dense(x, f"{layer}.attention.self.{part}").reshape(-1, 12, 32).swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            scores = np.exp(q @ k.swapaxes(1, 2) / math.sqrt(32))
            mixed = (scores / scores.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(-1, 384)
            output = f"{layer}.attention.output"
            x = norm(x + dense(mixed, f"{output}.dense"), output)
            wide = dense(x, f"{layer}.intermediate.dense")
            wide *= (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
            x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x.mean(0) / np.linalg.norm(x.mean(0))


def test_the_quantised_graph_agrees_with_the_published_model():
    text = "Gestern hat mein Onkel sein altes Segelboot verkauft."
    assert encode([text])[0] @ plain_forward_pass(token_ids(text)) > 0.99


def test_a_paraphrase_is_nearer_than_another_subject():
    text, paraphrase, other = encode(
        ["Mein Hund ist krank.", "Unserem Dackel geht es schlecht.", "Die Miete wird erhöht."]
    )
    assert text @ paraphrase > text @ other + 0.2


@pytest.mark.parametrize("text", ["", "🫠", "\x00", "\ud83d", "Wort " * 100_000], ids=range(5))
def test_any_text_gets_a_unit_vector(text):
    vectors = encode([text])
    assert (vectors.shape, vectors.dtype) == ((1, 384), np.float32)
    assert np.linalg.norm(vectors) == pytest.approx(1, abs=1e-5)


def test_no_texts_give_no_rows():
    assert encode([]).shape == (0, 384)


def test_threads_get_the_same_vectors_as_a_single_caller():
    texts = [f"Satz Nummer {n}" for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        vectors = [encoded[0] for encoded in pool.map(encode, ([text] for text in texts))]
    encoder._layers.cache_clear()
    assert np.array_equal(vectors, encode(texts))


def test_a_failed_download_names_the_way_out_and_leaves_no_encoder(tmp_path, monkeypatch):
    monkeypatch.setattr(published, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(DownloadError, match="Check the network"):
        published.encoder_folder()
    assert not list(tmp_path.rglob(published.GRAPH))
