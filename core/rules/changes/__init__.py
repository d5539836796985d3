"""The working copy in which one change is made, and the lines that it writes."""
