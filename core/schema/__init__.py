"""YAML read against typed records, with every mistake reported at its line."""
