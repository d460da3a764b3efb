import time

# Generous, because it only ever delays a test that is failing anyway.
PATIENCE_S = 30


def until(condition, timeout=PATIENCE_S):
    """The condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still not true after {timeout} s: {condition}"
        time.sleep(0.02)
    return value
