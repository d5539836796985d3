"""The encounters that the forecast and play are timed on."""

from core.model.encounter import Encounter
from core.storage.reading import read_encounter
from tests.own_games import TEMPLATES
from tests.scenes import scene

NIGHTLY = "{who: Mara, from: 22:00, to: 02:00, every: day}"
HOURLY = "{who: Mara, from: 0h, for: 5 min, every: 1h}"
_MARA = {"name": "Mara", "role": "captor"}
# Poor odds are the dear ones, since the work ends early once escape is all but sure.
LONERS = {
    "legends": ({"dex": 5}, "rope hands, rope feet, rope body"),
    "srd35": ({"str": 16, "escape-artist": 10}, "manacles hands, manacles feet, rope hands 40"),
    "action": ({"reflexes": 0}, "custom hands 17, custom feet 17"),
    "srd51": ({"str": 10, "dex": 10}, "manacles hands, manacles feet, chain body"),
    "srd52": ({"str": 10, "dex": 10}, "manacles hands, manacles feet, chain body"),
    "pf2": ({"acrobatics": 3, "thievery": 7}, "manacles hands, manacles feet, rope hands 22"),
    **dict.fromkeys(TEMPLATES, ({}, "manacles hands, manacles feet, rope body")),
}


def _bonds(text: str) -> list[dict[str, str]]:
    return [dict(zip(("gear", "at", "dc"), bond.split(), strict=False)) for bond in text.split(",")]


def loner(game: str, rota: str) -> Encounter:
    stats, bonds = LONERS[game]
    hides = ["lockpicks"] if game in TEMPLATES else ["thieves-tools"] if game == "pf2" else []
    cast = [{"name": "Vex", "stats": stats, "hides": hides, "restraints": _bonds(bonds)}, _MARA]
    return scene(f"ruleset: {game}\nstarts: 20:00\nwatches: [{rota}]\ncharacters: {cast}")


def gaol(size: int) -> Encounter:
    """Unlike captives in two cells with a lockpick each, a sentry and rounds. Their night is in doubt."""
    cast = [
        {
            "name": f"Captive {n}",
            "cell": ("North", "South")[n % 2],
            "stats": {"str": 8 + n * 7 % 11, "dex": 8 + n * 4 % 9, "stealth": n * 5 % 7},
            "hides": ["thieves-tools"] * (n < 2),
            "restraints": _bonds(
                ("rope hands", "manacles hands")[n % 5 in (1, 3)] + ", rope feet" * (n % 3 == 0)
            ),
        }
        for n in range(size)
    ]
    return read_encounter(f"""
        ruleset: srd52
        starts: "22:00"
        cells: [{{name: North, door: iron-door, key: Mara}}, {{name: South, door: iron-door, key: Mara}}]
        characters: {[*cast, _MARA, {"name": "Dob", "role": "captor"}]}
        watches: [{{who: Dob, for: 4h, reach: sight}}, {{who: Mara, from: 2h, for: 5 min, every: 3h}}]
    """)


def retrying(game: str) -> Encounter:
    """Four who are free to retry at once, at poor odds, under an hourly round."""
    stat, least, bonds = {
        "srd35": ("escape-artist", 10, "manacles hands, manacles feet"),
        "action": ("reflexes", 0, "custom hands 21, custom feet 21"),
    }[game]
    cast = [{"name": f"C{n}", "stats": {stat: least + n}, "restraints": _bonds(bonds)} for n in range(4)]
    return read_encounter(f"ruleset: {game}\nwatches: [{HOURLY}]\ncharacters: {[*cast, _MARA]}")


def month_in_play() -> Encounter:
    """Six who retry every round under an hourly round. They stay, so that nobody ends the month early."""
    cast = [
        {"name": f"C{n}", "runs": False, "stats": {"reflexes": 0}, "restraints": _bonds("custom hands 19")}
        for n in range(6)
    ]
    return read_encounter(f"ruleset: action\nseed: 1\nwatches: [{HOURLY}]\ncharacters: {[*cast, _MARA]}")


def crowd(size: int) -> Encounter:
    cast = [{"name": f"Bandit {n}", "restraints": _bonds("rope hands")} for n in range(size)]
    return read_encounter(f"ruleset: legends\ncharacters: {cast}")
