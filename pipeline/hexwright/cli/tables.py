import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.resolve.printed_tables.listing import ListedTable

_LONGEST_ROW_SHOWN = 100


@click.command("tables")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rows", is_flag=True, help="Show every row as it was read, and not only the header.")
@_options.format_()
def command(file: Path, rows: bool, format_: str) -> None:
    """List the tables of a rulebook or a workbook, and what each seems to be.

    Each comes with its line for game.yaml. Run this in the game's folder, so that the path is right.
    """
    from hexwright.export.findings.text import escape_controls
    from hexwright.resolve.printed_tables.listing import list_tables

    name = file.as_posix().encode("utf-8", "replace").decode()
    tables = list_tables(file, name)
    if format_ == "json":
        click.echo(json.dumps({"file": name, "tables": list(map(_make_record, tables))}, ensure_ascii=False))
        return
    for table in tables:
        click.echo("\n".join(map(escape_controls, _describe(table, rows))))
    if not tables:
        click.echo(escape_controls(f"{name} has no table or list that could be found"))


def _describe(table: "ListedTable", with_rows: bool) -> list[str]:
    from hexwright.resolve.printed_tables.kinds import KINDS_IN_WORDS

    size = f"{table.rows:,} {'row' if table.sheet else 'line'}{'' if table.rows == 1 else 's'}"
    kind = KINDS_IN_WORDS[table.uses[0].kind]
    lines = [f"{table.at}: {table.name or 'the table'} seems to be {kind}, of {size}"]
    if table.sheet and with_rows:
        lines += [f"  | {' | '.join(row)}" for row in table.sheet.rows]
    elif table.sheet:
        lines.append(f"  | {' | '.join(table.sheet.rows[0])}"[:_LONGEST_ROW_SHOWN])
    return lines + [f"  {use.yaml}" for use in table.uses]


def _make_record(table: "ListedTable") -> dict[str, Any]:
    return {
        "sheet": table.name,
        "line": table.at.line,
        "where": table.at.where,
        "kind": table.uses[0].kind,
        "rows": table.rows,
        "cells": table.sheet.rows if table.sheet else None,
        "uses": [
            {"kind": use.kind, "keys": use.keys, "entry": use.entry, "yaml": use.yaml} for use in table.uses
        ],
    }
