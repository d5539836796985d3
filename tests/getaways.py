"""Small camps for tests of the getaway."""

from tests.scenes import scene

HANDS, FEET = "{gear: rope, at: hands, dc: 40}", "{gear: rope, at: feet, dc: 40}"
STUCK = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]"


def yard(*cast, game="srd35", more="", seed=1):
    lines = [f"ruleset: {game}", more, "characters:", *(f"  - {{{who}}}" for who in cast)]
    return scene("\n".join(lines), seed)


def gone(encounter):
    return [key for key, who in encounter.characters.items() if "gone" in who.states]


def working(encounter):
    """The verb at which each is at work."""
    return {key: who.effort.action.verb for key, who in encounter.characters.items() if who.effort}
