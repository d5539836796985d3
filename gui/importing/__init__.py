"""The dialog for importing characters from other tools' files. It is imported on first use."""
