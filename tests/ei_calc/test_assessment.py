from datetime import UTC, datetime, timedelta

from novaberg_contracts.conversation import Character
from novaberg_contracts.ei_calc import Raum
from novaberg_contracts.gedaechtnis import Profiles
from novaberg_contracts.perception import Perceived, Perception, Segmented
from novaberg_ei_calc.domain.assessment import assess, assess_reply, usual_styles
from novaberg_ei_calc.domain.state import PairState, with_assessment, with_reply
from novaberg_ei_calc.domain.tuning import Tuning


class Conversation:
    def __init__(self, faktor=1.0, **tuning):
        self.state, self.tuning = PairState(), Tuning(**tuning)
        self.character = Character(faktor=faktor)
        self.turn, self.at = 0, datetime(2027, 3, 1, 9, tzinfo=UTC)

    def hears(self, text="So ist das.", **labels):
        self.turn += 1
        perception = Perception(**labels) if text else None
        heard = Perceived(text=text, character=self.character, perception=perception)
        event = assess(self.state, heard, self.at, self.tuning)
        self.state = with_assessment(self.state, event, self.turn, self.at)
        return event

    def replies(self, reply="Verstehe.", **labels):
        said = Segmented(text=None, reply=reply, perception=Perception(**labels) if reply else None)
        event = assess_reply(self.state, said, self.turn, self.at, self.tuning)
        self.state = with_reply(self.state, event, self.at)
        return event

    def pauses(self, **duration):
        self.at += timedelta(**duration)


def emotions(verlauf):
    return [entry.emotion for entry in verlauf]


def test_a_slide_into_despair_and_the_way_back_gives_the_vectors_in_order():
    talk = Conversation()
    way = [
        ("neutral", 0.2, "plateau"),
        ("unsicherheit", 0.4, "einbruch"),
        ("traurigkeit", 0.5, "spirale"),
        ("verzweiflung", 0.9, "spirale"),
        ("neutral", 0.3, "stabilisierung"),
        ("hoffnung", 0.4, "erholung"),
    ]
    for emotion, arousal, expected in way:
        assert talk.hears(emotion=emotion, arousal=arousal).user.vektor == expected
        talk.replies()


def test_four_silent_hours_end_the_session_and_leave_the_raum():
    talk = Conversation()
    talk.hears(emotion="wut", arousal=0.9)
    talk.pauses(hours=3, minutes=59)
    earlier = talk.hears(modus="philosophischer_austausch")
    talk.pauses(hours=4)
    later = talk.hears(modus="philosophischer_austausch")

    assert emotions(earlier.user.verlauf) == ["wut"]
    assert later.user.verlauf == ()
    assert later.nova.raum.tiefe > earlier.nova.raum.tiefe
    assert talk.hears().user.verlauf == ()


def test_a_feeling_leaves_the_history_with_the_twenty_five_turns_after_it():
    talk = Conversation()
    talk.hears(emotion="wut", arousal=0.9)
    for _ in range(24):
        talk.replies()

    assert emotions(talk.hears().user.verlauf) == ["wut"]
    assert talk.hears().user.verlauf == ()


def test_empathy_holds_for_one_turn_and_her_own_reply_lasts():
    talk = Conversation()
    talk.hears()
    talk.replies(emotion="traurigkeit", arousal=0.5)

    torn = talk.hears(emotion="freude", arousal=0.8).nova
    talk.replies()
    after = talk.hears().nova

    assert (torn.emotion, torn.konflikt) == ("freude", True)
    assert (emotions(after.verlauf), after.konflikt) == (["traurigkeit"], False)


def test_the_raum_follows_the_gated_mode_as_far_as_the_character_is_willing():
    grief = {"emotion": "traurigkeit", "modus": "alltag", "sprach_stil": "formell"}

    assert Conversation().hears(**grief).nova.raum == Raum(tiefe=0.44, naehe=0.4)
    assert Conversation(faktor=0).hears(**grief).nova.raum == Raum()


def test_when_she_speaks_first_the_raum_follows_her_own_last_reply():
    talk = Conversation(faktor=0)
    talk.hears()
    talk.replies(modus="fachgespraech")
    talk.pauses(days=1)

    opening = talk.hears(None)
    talk.replies("Denk an den Termin.")

    assert opening.user is None
    assert talk.state.raum.tiefe == opening.nova.raum.tiefe == 0.48


def test_a_turn_on_which_nobody_speaks_leaves_no_mark():
    talk = Conversation()
    talk.hears()
    talk.replies(modus="fachgespraech")
    before = talk.state
    talk.pauses(hours=1)

    talk.hears(None)
    talk.replies("")

    assert talk.state == before


def test_each_side_has_a_style_of_its_own():
    talk = Conversation()
    talk.hears("ey digga krass")
    own = talk.replies("Das würde ich, wenn es passt, gern genauer hören.")

    assert own.nova.stil == own.perception.sprach_stil == "formell"
    assert talk.hears("Na gut.").user.stil == "jugendlich"


def test_the_profile_decides_a_close_call_on_style():
    talk = Conversation()
    usual = usual_styles(user=Profiles(kern="Mag Slang."), nova=Profiles())
    talk.state = PairState(usual=usual)

    assert talk.hears("komme später").user.stil == "jugendlich"
    assert talk.replies("komme später").nova.stil == "locker"


def test_the_reply_hands_on_the_assessment_of_its_own_turn_only():
    talk = Conversation()
    assessed = talk.hears(emotion="stress", arousal=0.8)
    assert talk.replies().user == assessed.user

    talk.hears(emotion="stress", arousal=0.8)
    talk.turn += 1
    assert talk.replies().user is None


def test_a_settled_turn_leaves_no_words_in_the_state():
    talk = Conversation()
    talk.hears("Ich habe Schulden.", thema="Schulden")
    talk.replies("Schulden drücken.", thema="Schulden")

    assert "Schulden" not in talk.state.model_dump_json()


def test_odd_labels_are_put_right_or_named():
    user = Conversation().hears(emotion="Zorn", arousal=7, tone="ironisch").user

    assert (user.perception.emotion, user.perception.arousal) == ("wut", 1.0)
    assert user.gemeldet == ("tone",)


def test_a_lower_tone_weight_lowers_the_gates_arousal():
    assert Conversation().hears(arousal=1).user.ei_arousal == 0.65
    assert Conversation(gate_tone_weight=0.2).hears(arousal=1).user.ei_arousal == 0.635
