"""Item models over the view records."""
