"""Shipped data: ruleset tables, body art, example scenes, icons and licences."""

from pathlib import Path

ROOT = Path(__file__).parent


def manual() -> Path:
    """Return the manual's folder. A build copies it here from the repository's `docs`."""
    built = ROOT / "manual"
    return built if built.is_dir() else ROOT.parent / "docs"


def text(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")
