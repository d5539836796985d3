"""The words by which a stat block shows that a creature casts spells."""

import re
from collections.abc import Iterable

from core.importers.values import as_records, as_text

# A feature's title, or the start of a list of spells. A "Spellcasting Focus" makes nobody a caster.
CASTING = re.compile(
    r"\b(?:Spellcasting|Innate spellcasting|SPELLCASTING|Pact Magic)(?: ?\([^()]{0,60}\))?(?:[.:]|$)"
    r"|(?i:(?:^(?:spells|cantrips)|\bspells (?:known|prepared|per day)|\bspell-like abilities)"
    r"(?: ?\(|$|:(?! ?(?:none|n/a|-$)))|\d[a-z]{2}[- ]level spellcaster"
    r"|\blevel \(\d slots?\)|\bspellcasting ability\b)"
)


def has_casting(listings: Iterable[object]) -> bool:
    """Tell whether any of these lists of named features, such as traits and actions, has spellcasting."""
    features = (feature for listing in listings for feature in as_records(listing))
    return any(CASTING.search(as_text(each.get("name") or each.get("Name"))) for each in features)
