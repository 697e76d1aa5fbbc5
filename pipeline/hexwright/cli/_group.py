"""A group that finds its commands in a package, and turns the library's errors into exit codes."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from hexwright.findings import Finding

_LONGEST_PATH = 260


class WrongCall(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Each public module of `package` holds one `command`; `import_.py` is the command `import`."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = {}
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
            if not module.name.startswith("_"):
                self._modules[module.name.rstrip("_")] = f"{package}.{module.name}"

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
        except (BrokenPipeError, click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except OSError as error:
            # Only making a folder raises FileExistsError, whose own words would suggest --force.
            in_the_way = isinstance(error, FileExistsError)
            reason = "Not a directory" if in_the_way else error.strerror or str(error)
            raise WrongCall(f"{error.filename}: {reason}" if error.filename else reason) from None
        except MemoryError:
            raise WrongCall(
                "there is not enough memory for this; a smaller picture or map would need less"
            ) from None
        except UnicodeEncodeError as error:
            # Python reads the odd bytes of a file's name as surrogates, which some libraries cannot take.
            if "surrogates" not in error.reason:
                raise
            raise WrongCall(
                f"{error.object[:_LONGEST_PATH]!a} is not UTF-8; rename that file or folder"
            ) from None
        except Exception as error:
            from hexwright.export.findings.text import escape_controls, format_finding
            from hexwright.findings import CallError, FindingError, GameError

            if isinstance(error, CallError):
                raise WrongCall(escape_controls(str(error))) from None
            if not isinstance(error, FindingError | GameError):
                raise
            finding = _first_error(list(error.findings) if isinstance(error, FindingError) else error.errors)
            click.echo(format_finding(finding), err=True)
            ctx.exit(1)


def _first_error(errors: "list[Finding]") -> "Finding":
    """The first error, with a hint of how many follow. Listing them all is the job of `check`."""
    first, *others = errors
    if not others:
        return first
    more = f"`hexwright check` lists {len(others)} more"
    return first.model_copy(update={"hint": f"{first.hint}; {more}" if first.hint else more})
