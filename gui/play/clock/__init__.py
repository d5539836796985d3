"""The game clock, the buttons that pass time, and the timers."""
