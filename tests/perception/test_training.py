import pytest

from novaberg_perception.engines.embedded.features import meaning, terms
from training.perception.corpus import read_corpus
from training.perception.fitting import Sample, fit


def corpus_of(folder, text):
    (folder / "kind").mkdir()
    (folder / "kind" / "sentences.txt").write_text(text, "utf-8")
    return read_corpus(folder)


def test_a_frame_gives_its_fillings_the_labels_above_it(tmp_path):
    examples = corpus_of(tmp_path, "# intent=task\n{Lösch|Zeig} die Liste\n")
    assert [e.text for e in examples] == ["Lösch die Liste", "Zeig die Liste"]
    assert all(e.labels["intent"] == "task" for e in examples)


def test_a_label_outside_the_canon_stops_the_training(tmp_path):
    with pytest.raises(ValueError, match="emotion=laune"):
        corpus_of(tmp_path, "# emotion=laune\nNa ja.\n")


def test_a_fitted_head_tells_unseen_sentences_apart():
    examples = [e for e in read_corpus() if e.labels.get("emotion") in ("freude", "wut")][:270]
    heads = fit([Sample(e, meaning(e.text), terms(e.text, e.rolle)) for e in examples], ["emotion"])
    text = "Haha, wie lustig, ich lache immer noch!"
    assert heads.score(meaning(text), terms(text, "user")).best("emotion") == "freude"
    text = "Ich koche vor Zorn über diesen Betrüger!"
    assert heads.score(meaning(text), terms(text, "user")).best("emotion") == "wut"
