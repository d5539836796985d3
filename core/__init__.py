"""The rules of custody, with no Qt."""
