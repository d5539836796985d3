"""What a game is made of: tables, fields, gear, checks, effects and moves."""
