"""Keeping games safe from power cuts and failing disks: syncing, backups, and checks of the file."""
