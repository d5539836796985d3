"""The second window, which faces the players. It is imported on first use."""
