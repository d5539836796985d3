"""Only sound pairs of Python and PySide6 can be installed. docs/installing.md has the reason."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
RELEASES = ["6.7.3", "6.8.0.2", "6.8.3", "6.9.0", "6.12.1"]


def allowed(python, extra):
    requirements = map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(extra, []))
    limits = [
        each.specifier
        for each in requirements
        if each.name == "PySide6-Essentials"
        and (not each.marker or each.marker.evaluate({"python_version": python}))
    ]
    return [release for release in RELEASES if all(release in limit for limit in limits)]


@pytest.mark.parametrize(
    ("python", "extra", "releases"),
    [
        ("3.11", None, ["6.8.0.2"]),
        ("3.11", "bundle", ["6.8.0.2"]),
        ("3.12", None, RELEASES[1:]),
        ("3.14", None, RELEASES[1:]),
        ("3.13", "bundle", ["6.8.0.2", "6.8.3"]),
    ],
)
def test_each_python_gets_a_sound_pyside(python, extra, releases):
    assert allowed(python, extra) == releases


def test_the_installed_pair_loses_no_references_to_none(owner):
    calls, before = 200, sys.getrefcount(None)
    for _ in range(calls):
        owner.setObjectName("")
    assert before - sys.getrefcount(None) < calls / 2
