"""Actions as the window offers them: each one's terms, and which are shown where."""
