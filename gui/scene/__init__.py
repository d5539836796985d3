"""The Scene tab: every cell, captive and guard at once."""
