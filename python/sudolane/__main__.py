"""The `sudolane` command."""

import sys

from . import _native


def main() -> None:
    """Run the command line, and exit with its code."""
    sys.exit(_native.run_command(sys.argv))


def _installed_script() -> str:
    """A program that starts the command. `bench --external` runs one, and this file is none."""
    import shutil
    import sysconfig

    return shutil.which("sudolane", path=sysconfig.get_path("scripts")) or "sudolane"


if __name__ == "__main__":
    sys.argv[0] = _installed_script()
    main()
