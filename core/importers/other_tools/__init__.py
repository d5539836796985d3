"""The JSON and YAML in which other tools keep their creatures."""
