"""What `export`, `build` and `verify` do with a module that is kept as text."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hexwright.export.findings.text import escape_controls, format_text
from hexwright.findings import CallError, FindingError, Report
from hexwright.modules.opening import MODULE_SUFFIXES, is_module, read_module
from hexwright.modules.text.building import find_unexported_edit, name_built_module, write_built_module
from hexwright.modules.text.digests import note_sources, read_sources
from hexwright.modules.text.names import is_text_module
from hexwright.modules.text.writing import write_module_text


def export_text(source: Path, out: Path | None, force: bool) -> None:
    if out is None:
        raise CallError("text needs --out")
    source.stat()
    if not is_module(source) and source.suffix.lower() not in MODULE_SUFFIXES:
        raise CallError(f"{source} is not a module or an extension")
    sources = read_sources(source) if is_text_module(out) else set()
    with read_module(source) as module:
        export = write_module_text(module, out, force, sources)
    if sources:
        note_sources(source, out)
    for path in export.edits_lost:
        click.echo(escape_controls(f"Discarded the edits to {out / path}"))
    for path in export.strangers:
        click.echo(escape_controls(f"Left {out / path}, which is no part of this module"))
    click.echo(f"Wrote {out} (files written: {len(export.written):,}, removed: {len(export.removed):,})")


def build_text(source: Path, out: Path, force: bool) -> bool:
    """Whether the module was built. Only mistakes in the text stop that: the module's own are `check`'s."""
    folder = source if source.is_dir() else source.parent
    try:
        with read_module(source) as module:
            target = out / name_built_module(module)
            edit = None if force else find_unexported_edit(target, folder)
            if edit is None:
                write_built_module(module, target)
                note_sources(target, folder)
                if warnings := module.archive.findings:
                    click.echo(format_text(Report(findings=warnings).moved_under(folder)))
                click.echo(f"Wrote {target}")
                return True
        report = Report(findings=(edit,)).moved_under(out)
    except FindingError as error:
        report = Report(findings=error.findings).moved_under(folder)
    click.echo(format_text(report))
    click.echo("No module was built.")
    return False


@contextmanager
def zip_module_folder(folder: Path) -> Iterator[Path]:
    """A scratch file with the module in a folder, text or unpacked, since the engine opens only zips."""
    if not is_module(folder):
        raise CallError(f"{folder} holds no module")
    with tempfile.TemporaryDirectory(prefix="hexwright-", ignore_cleanup_errors=True) as scratch:
        with read_module(folder) as module:
            path = Path(scratch, name_built_module(module))
            write_built_module(module, path)
        yield path
