"""The window and the `gaoler` command. Importing this package imports no Qt."""
