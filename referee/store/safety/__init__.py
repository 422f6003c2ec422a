"""Keeping games safe from power cuts and failing disks: backups, checksums, and checks for damage."""
