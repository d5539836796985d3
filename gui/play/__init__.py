"""What the GM uses at the table: the Play and Sheet tabs, the cast, the clock, the timers and the log."""
