"""Playing: applying an action, the clock, what captives do when left alone, and undo."""
