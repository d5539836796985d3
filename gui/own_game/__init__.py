"""The form in which a GM describes a game of their own."""
