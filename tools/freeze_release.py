"""Write release 1.0.0, from the project's history, to the zip that `adopt` runs for modules built by it.

usage: python tools/freeze_release.py
"""

import io
import subprocess
import zipfile
from pathlib import Path

from hexwright.vassal.archive import write_zip

ROOT = Path(__file__).parent.parent
RELEASE = "327bc42"
OUT = ROOT / "pipeline/hexwright/modules/adopted/first_release.zip"
# Today's package has the same fonts, and a build needs none of the rest.
LEFT_OUT = ("art/fonts/", "survey/", "vassal/engine/", "export/starter/")


def main() -> None:
    command = ["git", "archive", "--format=zip", f"{RELEASE}:pipeline", "hexwright"]
    tree = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with zipfile.ZipFile(io.BytesIO(tree)) as release:
        names = [name for name in sorted(release.namelist()) if not name.endswith("/")]
        kept = [name for name in names if not name.removeprefix("hexwright/").startswith(LEFT_OUT)]
        write_zip(OUT, {name: release.read(name) for name in kept}, level=9)


if __name__ == "__main__":
    main()
