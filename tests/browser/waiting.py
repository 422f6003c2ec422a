"""Wait for something that Playwright cannot wait for by itself."""

import time

PATIENCE = 180  # seconds that any wait may take; it only has to outlast a loaded machine


def until(condition):
    """Call `condition` until it returns something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"It did not happen in {PATIENCE} seconds.")
        time.sleep(0.05)
    return found
