"""General widgets, layouts and painting helpers. None of them knows of a document."""
