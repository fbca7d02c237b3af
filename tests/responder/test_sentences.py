import pytest

from novaberg_responder.domain.sentences import split_off, split_sentences

SENTENCES = [
    "Wir sehen uns am 3. Mai bei Dr. Roth.",
    "Nimm z. B. Tee, d.h. Kräutertee!",
    "Sie schrieb: „Komm. Sofort.“",
    "Das war 2019.",
    "Es beginnt um 9:30.",
    "Passt der 12.03. Ihnen?",
    "Gut.",
]


def test_dates_abbreviations_and_quotations_end_no_sentence():
    assert split_sentences(" ".join(SENTENCES)) == SENTENCES


@pytest.mark.parametrize("size", [1, 2, 5, 17])
def test_the_size_of_the_pieces_makes_no_difference(size):
    text, found, rest = " ".join(SENTENCES), [], ""
    for start in range(0, len(text), size):
        complete, rest = split_off(rest + text[start : start + size])
        found += complete
    assert [*found, rest] == SENTENCES
