import time

# Generous, because it only ever delays a test that is failing anyway.
PATIENCE_S = 30


def until(condition, timeout=PATIENCE_S):
    """The condition's first true value."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < timeout, f"Still not true after {timeout} s: {condition}"
        # Less and less often, since asking takes CPU from what is waited for.
        time.sleep(0.02 + waited / 20)
    return value
