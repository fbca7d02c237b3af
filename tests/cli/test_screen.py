import pytest

from novaberg.conversation import Screen
from novaberg_contracts.frames import ReplyFrame, SentenceFrame


@pytest.mark.parametrize(
    ("streamed", "stored", "printed"),
    [
        (["Hallo.", "Na?"], "Hallo. Na?", "Nova: Hallo. Na?\n"),
        (["Hallo."], "Hallo. Na?", "Nova: Hallo. Na?\n"),
        ([], "Denk an den Müll.", "Nova: Denk an den Müll.\n"),
        (["Hallo."], "Das ging schief.", "Nova: Hallo.\nNova: Das ging schief.\n"),
        ([], "Notiert: \x1b[2J", "Nova: Notiert: \ufffd[2J\n"),
    ],
)
def test_the_stored_reply_completes_or_replaces_what_was_streamed(
    capsys, streamed, stored, printed
):
    screen = Screen("Nova")

    for text in streamed:
        screen.show(SentenceFrame(turn=1, text=text))
    screen.show(ReplyFrame(turn=1, id=None, text=stored, frage=None))

    assert capsys.readouterr().out == printed
