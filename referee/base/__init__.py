"""What every package needs: the error, limits, reading files, cleaning input, and some English."""
