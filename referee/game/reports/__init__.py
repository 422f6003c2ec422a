"""Figures that are worked out from games to be shown: the sheet, standings, highlights and summaries."""
