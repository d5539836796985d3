"""The Sheet tab, where the selected characters are edited in place."""
