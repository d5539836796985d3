"""One try at an obstacle: its `terms`, and the `outcomes` that it can have."""
