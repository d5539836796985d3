"""What every record is made of."""

from typing import Annotated

from msgspec import Struct

CharacterId = Annotated[str, "a character's id"]  # `core.rules.references` follows every field of this type


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A frozen value. A field is saved under its own name, or under the one that `field(name=)` gives."""
