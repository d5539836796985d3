"""The state behind one window: its document, its selection and its long operations, and the settings."""
