import subprocess
import sys

from minesweeper.assets import SITE

from .site import build_site

if __name__ == "__main__":
    try:
        build_site(SITE)
    except (ValueError, subprocess.CalledProcessError) as error:
        print(f"The site was not built: {error}", file=sys.stderr)
        sys.exit(2)
    print(SITE)
