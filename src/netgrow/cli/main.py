"""The ``netgrow`` command: its subcommands, and how it ends on an error or Ctrl-C."""

import io
import os
import sys
from typing import Any, NoReturn

import click

from netgrow import __version__
from netgrow.cli import catalogue, demo, inference, simulation
from netgrow.cli.progress import shown_progress
from netgrow.core.errors import InputError
from netgrow.core.text import printable

BAD_INPUT, INTERRUPTED = 2, 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="netgrow %(version)s")
@click.pass_context
def netgrow(context: click.Context) -> None:
    """Grow networks from generative models, and tell how a real network grew.

    Start with `netgrow demo`, then `netgrow analyze FILE`.
    """
    context.with_resource(shown_progress())


for command in (
    inference.analyze,
    inference.changes,
    inference.compare,
    inference.fit,
    inference.info,
    demo.demo,
    catalogue.models,
    simulation.simulate,
):
    netgrow.add_command(command)


def main(arguments: list[str] | None = None) -> NoReturn:
    """Run a command and exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name the terminal cannot show
    sys.unraisablehook = _exit_on_swallowed_interrupt
    try:
        status = netgrow.main(arguments, "netgrow", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "netgrow"
        status = _fail(f"{' '.join(error.format_message().split())} See `{command} --help`.")
    except InputError as error:
        status = _fail(str(error))
    except MemoryError:
        status = _fail("there is not enough memory; use a smaller network or a larger machine")
    except OSError as error:  # files give an InputError, so this is standard output
        status = _fail(f"cannot write the result ({error.strerror}); send it somewhere else")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails too
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        status = INTERRUPTED
    sys.exit(status or 0)


def _fail(message: str) -> int:
    click.echo(f"Error: {printable(message)}", err=True)
    return BAD_INPUT


def _exit_on_swallowed_interrupt(unraisable: Any) -> None:
    """End the run when Ctrl-C lands in a callback from the compiler, which ignores it."""
    if issubclass(unraisable.exc_type, KeyboardInterrupt):
        click.echo("\nInterrupted.", err=True)
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(unraisable)
