"""The dialog for making the GM's own gear. It is imported on first use."""
