"""What the drawings of a body and of a door show."""
