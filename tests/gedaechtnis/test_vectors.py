from base64 import b64encode

import numpy as np

from novaberg_gedaechtnis.store.vectors import packed, unpacked
from novaberg_models.encoder import encode

TEXTS = ["Der Schlüssel liegt im Keller.", "Wo ist mein Schlüssel?", "Ich habe Kopfweh.", "Ja."]


def test_a_byte_for_each_number_keeps_the_cosines():
    vectors = encode(TEXTS)

    stored = np.array([unpacked(packed(vector)) for vector in vectors])

    assert np.abs(stored @ vectors.T - vectors @ vectors.T).max() < 0.002


def test_an_embedding_of_format_1_is_read_as_it_was():
    half = encode(TEXTS)[0].astype("<f2")

    assert (unpacked(b64encode(half.tobytes()).decode()) == half).all()
