"""`python -m patchlens` is the `patchlens` command."""

import sys

from patchlens.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
