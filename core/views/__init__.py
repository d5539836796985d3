"""Records that the window, the printed sheets and the JSON view draw from."""
