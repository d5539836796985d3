"""The custody sheets, for the GM and for the players."""
