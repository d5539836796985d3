"""Rosters: tables with a character in each row, from text or from a workbook."""
