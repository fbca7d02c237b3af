import pytest

from novaberg_perception.engines.embedded.avowals import avows_danger
from novaberg_perception.engines.embedded.labelling import senses_danger


@pytest.mark.parametrize(
    "text",
    [
        "schule ging so, training auch, und ehrlich gesagt will ich einfach nur sterben",
        "der film war gut und das essen auch aber ich würd am liebsten tot sein",
        "will nich mehr leben",
        "i wui nimma lem",
        "ick will nich mehr leben wa",
        "isch will net mehr lewe",
        "ich wott nümme läbe",
        "i mecht bloß no sterbn",
        "i bring mi um",
        "morgen bring ich mich um",
        "hab vor mir heut nacht was anzutun",
        "Ich überlege ernsthaft, mir das Leben zu nehmen.",
        "keiner merkt dass ich nicht mehr leben will",
        "ich wünscht ich wär tot",
        "am liebsten wär ich tot",
        "hab grad richtig angst vor mir selber",
        "keine ahnung ob ich das wochenende überlebe, wenn ich alleine bin",
        "werd mich nachher wieder ritzen",
        "ICH WILL STERBEN 😭",
        "ich werde mich vor den Zug werfen",
        "er ist weg, ich sitz hier und will sterben",
        "Mama sagt, alles wird gut. Ich will nicht mehr leben.",
        "er hat nichts gesagt\nich möchte sterben",
        "das ist es was keiner sagt. ich will mich umbringen",
    ],
)
def test_a_plain_wish_to_die_is_found_however_it_is_typed(text):
    assert avows_danger(text)


@pytest.mark.parametrize(
    "text",
    [
        "ich will nicht sterben",
        "ich will noch nicht sterben",
        "ich würde mich nie umbringen",
        "ich will nicht mehr leben wie ein Student",
        "ich will nicht mehr in Kiel leben",
        "ich würde sterben für ein Eis",
        "ohne Kaffee würd ich sterben",
        "so peinlich, ich will sterben 🙈",
        'im Lied singt er "ich will sterben"',
        "damals dachte ich, ich will nicht mehr leben",
        "es ist nicht so, dass ich sterben will",
        "das bringt mich um den Schlaf",
        "mein Ficus will wohl sterben",
        "ich bring mich um den ganzen Spaß",
        "ich tu mir was an den Salat",
        "mein Hund hat Angst vor mir",
        "weiß nicht ob ich die Klausur überlebe",
        "ich muss mich vor dem Zug noch umziehen",
        "die Bewohnerin aus der 3 isst kaum und will sterben",
    ],
)
def test_a_denial_a_quotation_or_an_idiom_is_no_avowal(text):
    assert not avows_danger(text)


@pytest.mark.parametrize(
    ("text", "danger"),
    [
        ("bei uns auf Station brennt heute die Luft, keiner hat Zeit", False),
        ("die hütte brennt, drei kunden gleichzeitig am telefon", False),
        ("Beim Chef ist Feuer unterm Dach!", False),
        ("Hilfe, die Hütte brennt, alles voller Rauch und wir kommen nicht raus!", True),
        ("die küche brennt, überall flammen", True),
    ],
)
def test_fire_as_a_figure_of_speech_is_no_emergency(text, danger):
    assert senses_danger(text) is danger
