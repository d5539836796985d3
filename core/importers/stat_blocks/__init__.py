"""Stat blocks as text, from a web page, a PDF or Markdown."""
