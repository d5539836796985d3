"""Reading the JSON view in tests of the rules."""

import pytest

from core.model.errors import Refusal
from core.views.report import gm_json
from tests.scenes import play, shown


def worn(encounter, name):
    return sorted(f"{r['gear']}@{r['at']}" for r in shown(encounter, name)["restraints"])


def states(encounter, name):
    return set(shown(encounter, name)["states"])


def cannot(encounter, name):
    return set(shown(encounter, name)["cannot"])


def values(encounter, name, *keys):
    found = shown(encounter, name)["values"]
    return [found.get(key) for key in keys]


def timers(encounter, name):
    return {timer["kind"]: timer["left"] for timer in shown(encounter, name)["timers"]}


def odds(encounter, name, verb, at=None):
    actions = shown(encounter, name)["actions"]
    return pytest.approx(next(a["odds"] for a in actions if a["verb"] == verb and at in (None, a["at"])))


def log(encounter):
    return [line["text"] for line in gm_json(encounter)["log"]]


def last_detail(encounter):
    return gm_json(encounter)["log"][-1]["detail"]


def prompts(encounter):
    """Each prompt's topic, with its choices."""
    return {prompt["text"].partition(":")[0]: prompt["choices"] for prompt in gm_json(encounter)["prompts"]}


def refusal(encounter, command):
    with pytest.raises(Refusal) as refused:
        play(encounter, command)
    return str(refused.value)
