"""The ways a restraint can be drawn. Gear names one as its `look`."""

LOOKS: dict[str, str] = {
    "rope": "Rope",
    "irons": "Irons",
    "keyless": "Keyless shackles",
    "arcane": "Arcane manacles",
    "cuffs": "Handcuffs",
    "chain": "Chain",
    "link": "Chain from wrists to ankles",
    "hogtie": "Hogtie",
    "gag": "Gag",
    "blindfold": "Blindfold",
    "blinders": "Blinders",
    "muffle": "Muffle",
    "straitjacket": "Straitjacket",
    "stocks": "Stocks",
    "pillory": "Pillory",
    "net": "Net",
    "contortion": "Contortion",
}
