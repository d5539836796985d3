"""Passing game time: the clock, the watches and the prepared events."""
