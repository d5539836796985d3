"""The Prep tab, and the forms that change the rota. It is imported on first use."""
