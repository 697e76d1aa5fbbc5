"""Record what users see, or compare two records: the net under a change that should alter nothing.

    python tools/record.py NEW [GROUP...] [--command HEXWRIGHT] [--against OLD]

Record once with the command of a release, and again with today's. JSON may gain keys; all else must be equal.
"""

import difflib
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import click

ROOT = Path(__file__).parent.parent
SHARED = (ROOT.parent / "shared").resolve()
DATA = ROOT / "tests" / "data"
LINES_SHOWN = 12

# A name, the folder to work in a copy of, and shell commands.
Job = tuple[str, Path, list[str]]


def games() -> Iterator[Job]:
    folders = [*sorted((ROOT / "sources").iterdir()), DATA / "crossing", DATA / "frontier"]
    for folder in folders:
        commands = ["hexwright check . --format json", "hexwright build . -o out"]
        commands += [f"hexwright export {kind} . -o out/{kind}" for kind in ("csv", "geojson", "tiled")]
        yield folder.name, folder, commands
    commands = [
        "hexwright build game -o out",
        "hexwright build imported -o again",
        "hexwright check turn.vsav --game game --format json",
        *(f"hexwright check game --format {kind}" for kind in ("text", "sarif", "github", "junit")),
    ]
    yield "format1", DATA / "format1", commands


def documents() -> Iterator[Job]:
    for folder in (SHARED / "games", SHARED / "corpus" / "rules", DATA / "documents"):
        for file in sorted(folder.glob("*.*")):
            commands = [
                f"hexwright check {file.name} --format json",
                f"hexwright export document {file.name}",
            ]
            yield f"{folder.name}-{file.name}", folder, commands


def modules() -> Iterator[Job]:
    assemble = f"python {SHARED / 'tools' / 'assemble_module.py'}"
    for folder in sorted(SHARED.glob("corpus/modules/*/")):
        commands = [
            f"hexwright check {save.relative_to(folder).as_posix()!r} --format json"
            for save in sorted(folder.glob("saves/*"))
        ]
        if any(folder.glob("buildFile*")):
            commands += [
                f"{assemble} . ../m.vmod",
                "hexwright check ../m.vmod --format json",
                "hexwright import ../m.vmod -o game",
                "hexwright build game -o out",
            ]
        for other in sorted(folder.glob("other-versions/*")):
            commands.append(f"hexwright diff {other.relative_to(folder).as_posix()!r} .")
        yield folder.name, folder, commands


def cases() -> Iterator[Job]:
    for case in sorted(SHARED.glob("cases/*/*/case.md")):
        command = case.read_text("utf-8").splitlines()[0].removeprefix("Run: ").split("  (")[0]
        # These need an engine, or Windows.
        if "verify" not in command and not case.parent.name.startswith("windows"):
            yield f"{case.parent.parent.name}-{case.parent.name}", case.parent, [command]


GROUPS = {group.__name__: group for group in (games, documents, modules, cases)}


def run_job(job: Job, command: Path, cache: Path) -> dict[str, object]:
    """What each command printed, and every file that they made."""
    _, folder, commands = job
    path = os.pathsep.join([str(command.parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "HEXWRIGHT_CACHE": str(cache)}
    record: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "work"), copy_function=shutil.copyfile))
        given = set(copy.rglob("*"))
        for line in commands:
            done = subprocess.run(line, shell=True, cwd=copy, env=environment, capture_output=True)
            record[line] = [done.returncode, described(done.stdout), described(done.stderr)]
        for file in sorted(set(copy.rglob("*")) - given):
            if file.is_file() and not file.name.startswith("base."):
                record[file.relative_to(copy).as_posix()] = described(file.read_bytes())
    return record


def described(content: bytes) -> object:
    """An archive by its entries, JSON as data, text as it is, and anything else by a digest."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: described(archive.read(name)) for name in archive.namelist()}
    if content.startswith(b"!VCSK") or b"\0" in content:
        return hashlib.sha256(content).hexdigest()
    text = content.decode("utf-8", "replace")
    try:
        return json.loads(text)
    except ValueError:
        return text


def differences(old: object, new: object, path: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "(absent)"), f"{path} > {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(was, now, f"{path}[{index}]")
    elif old != new:
        lines = difflib.unified_diff(as_lines(old), as_lines(new), n=0, lineterm="")
        yield "\n    ".join([path, *[line[:300] for line in lines][2:LINES_SHOWN]])


def as_lines(value: object) -> list[str]:
    return (value if isinstance(value, str) else json.dumps(value, indent=0)).splitlines()


@click.command(help=__doc__)
@click.argument("out", type=Path)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--command", type=Path, default=Path(sys.executable).with_name("hexwright"))
@click.option("--against", type=Path, help="An earlier record.")
@click.option("--only", default="", help="Only the jobs whose names hold this.")
def main(out: Path, groups: tuple[str, ...], command: Path, against: Path | None, only: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    changed = 0
    for group in groups or GROUPS:
        for job in GROUPS[group]():
            name = f"{group}-{job[0]}.json"
            if only not in name:
                continue
            record = run_job(job, command.absolute(), out.absolute() / "cache")
            (out / name).write_text(json.dumps(record), "utf-8")
            if against:
                found = list(differences(json.loads((against / name).read_text("utf-8")), record, name))
                changed += bool(found)
                for difference in found[:LINES_SHOWN]:
                    click.echo(difference)
    if against:
        click.echo(f"{changed} records differ")
    sys.exit(int(changed > 0))


if __name__ == "__main__":
    main()
