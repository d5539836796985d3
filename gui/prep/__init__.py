"""The Prep tab. Importing `tab` imports pyqtgraph, which is slow, so the window does so on first use."""
