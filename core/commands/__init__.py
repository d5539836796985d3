"""The typed command language, and its completion."""
