"""A group that finds its commands in a package, and turns the library's errors into exit codes."""

import importlib
import pkgutil
from typing import Any

import click


class WrongCall(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Each public module of `package` holds one `command`; `import_.py` is the command `import`."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
        self._modules = {m.name.rstrip("_"): f"{package}.{m.name}" for m in modules if m.name[0] != "_"}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        command: click.Command = importlib.import_module(self._modules[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            reason = error.strerror or str(error)
            raise WrongCall(f"{error.filename}: {reason}" if error.filename else reason) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from hexwright.export.findings.text import finding_text
            from hexwright.findings import CallError, FindingError

            if isinstance(error, CallError):
                raise WrongCall(str(error)) from None
            if not isinstance(error, FindingError):
                raise
            click.echo(finding_text(error.finding), err=True)
            ctx.exit(1)
