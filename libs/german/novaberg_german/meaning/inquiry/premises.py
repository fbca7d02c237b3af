"""What a question takes for granted in passing, so that it can be held against the memory."""

from itertools import pairwise

from novaberg_contracts.derivation import Question
from novaberg_german.meaning.cues import cue_list
from novaberg_german.meaning.inquiry.asking import ask_claim, personal
from novaberg_german.meaning.stating.scene import Scene
from novaberg_german.meaning.stating.slots import claims_from


def assumed_homes(scene: Scene) -> list[Question]:
    """ "Was kann man bei Ida daheim in Ulm machen?" assumes that she lives there."""
    asked: list[Question] = []
    ordered = sorted(scene.clause.prepositionals, key=lambda phrase: phrase.start)
    ends = [phrase for phrase in ordered if phrase.head != "Hause"]
    for host, town in pairwise(ends):
        between = scene.text[host.end : town.start].strip().lower()
        if between not in cue_list("memory.at_home") or town.preposition != "in":
            continue
        for person in personal(scene, scene.who(host) if host.preposition in {"bei", "zu"} else []):
            claims = claims_from(scene, person, "wohnt_in", "place", [town])
            asked += [ask_claim(scene, "offen", claim, zeit="jetzt") for claim in claims]
    return asked if scene.clause.tense == "present" and not scene.clause.negated else []
