#!/usr/bin/env python3
"""Django's management commands, from a checkout."""

import sys

from hanoi_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
