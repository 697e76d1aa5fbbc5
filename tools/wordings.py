"""Add today's wordings of findings to those that are released: run `python tools/wordings.py` for a release.

A test then fails if one of them leaves the source, since users' baselines hold fingerprints made from it.
"""

import ast
import re
from pathlib import Path

from hexwright.checks.registry import all_checks

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "data" / "released" / "wordings.txt"
PACKAGE = ROOT / "pipeline" / "hexwright"
PLACEHOLDER = re.compile(r"\{[a-z_]+[:}]")


def find_wordings() -> set[str]:
    """Each literal that is given to a check, or to a helper that takes facts, and each under `formerly`."""
    # A check's function is named after its id, and inside its own body it is `found`.
    checks = {check_id.replace("-", "_") for check_id in all_checks()} | {"found", "causes.add"}
    wordings = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(args=[ast.Constant(value=str(text)), *_]):
                    if ast.unparse(node.func) in checks or (node.keywords and PLACEHOLDER.search(text)):
                        wordings.add(text)
                case ast.keyword(arg="formerly", value=ast.Constant(value=str(text))):
                    wordings.add(text)
    return wordings


if __name__ == "__main__":
    released = set(RELEASED.read_text("utf-8").splitlines()) if RELEASED.exists() else set()
    RELEASED.write_text("".join(f"{wording}\n" for wording in sorted(released | find_wordings())), "utf-8")
