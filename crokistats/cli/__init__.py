"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import contextlib
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NoReturn, TextIO

import typer

import crokistats
from crokistats.cli import (
    camera,
    lab,
    playbook,
    records,
    report,
    rounds,
    searches,
    serve,
    shots,
    study,
)
from crokistats.cli.groups import with_groups
from crokistats.cli.progress import shown_progress
from crokistats.cli.terms import TerminalTerms
from crokistats.errors import InputError, quoted
from crokistats.messages import in_terms

_BAD_INPUT = 2
_INTERRUPTED = 130
_SCREENFUL = 20  # the most faults that are printed

_COMMANDS: dict[str, Callable[..., None]] = {
    "heatmap": searches.heatmap,
    "shot": shots.shot,
    "compare": searches.compare,
    "advise": rounds.advise,
    "evaluate": rounds.evaluate,
    "review": rounds.review,
    "match": rounds.match,
    "playbook": playbook.playbook,
    "reply": shots.reply,
    "map": searches.board_map,
    "sensitivity": searches.sensitivity,
    "positions": shots.positions,
    "fit": records.fit,
    "records": records.records,
    "board": records.board,
    "report": report.report,
    "lab": lab.lab,
    "study": study.study,
    "photo": camera.photo,
    "film": camera.film,
    "serve": serve.serve,
    "scout": records.scout,
}


class _Command(typer.core.TyperCommand):
    """A command that refuses what it would not use: stray words, and empty or repeated options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, extra, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            is_repeatable = option.multiple or getattr(option, "is_flag", False)
            if given.count(option) > 1 and not is_repeatable:
                raise InputError(
                    f"{option.opts[0]} is given more than once, but {self.name} takes one. "
                    "Keep one."
                )
            if option.opts[0].startswith("-") and _is_empty(values.get(option.name)):
                raise InputError(f"{option.opts[0]} is empty. Give it a value, or leave it out.")
        takes_words = ctx.allow_extra_args or any(each.nargs < 0 for each in self.params)
        asks_for_help = set(args) & set(ctx.help_option_names)
        if extra and not takes_words and not asks_for_help:
            raise InputError(
                f"{self.name} does not know what {quoted(' '.join(extra))} is for. {self._remedy()}"
            )
        return super().parse_args(ctx, args)

    def _remedy(self) -> str:
        """Return what most often mends words that belong to no option."""
        names = {name for each in self.params for name in (each.name, *each.opts)}
        remedies = []
        if "position_text" in names:
            remedies.append('Put a position in quotes, as in "opp 15 @ 2:00".')
        if "--player" in names:
            remedies.append("Give a player or a sheet after --player.")
        return " ".join([*remedies, "See --help."])


def _is_empty(typed: object) -> bool:
    """Return whether an option's text, or any of a repeated option's, is blank."""
    texts = typed if isinstance(typed, list) else [typed]
    return any(isinstance(text, str) and not text.strip() for text in texts)


app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for _name, _command in _COMMANDS.items():
    _settings = lab.SETTINGS if _name == "lab" else {}
    app.command(_name, cls=_Command, context_settings=_settings)(with_groups(_command))


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Which crokinole shot to take, from where, and how often it will work for you.

    Try: crokistats heatmap "opp 15 @ 2:00" --player 60%
    """
    if version or context.invoked_subcommand is None:
        print(f"crokistats {crokistats.__version__}" if version else context.get_help())
        raise typer.Exit


def run() -> NoReturn:
    """Run the command line as a whole process, and exit.

    Garbage collection is held back, because scanning the libraries' objects would add a second to
    every command.
    """
    gc.set_threshold(1_000_000)  # more objects than the libraries and a picture make
    # A stream may have been closed, and a Windows program with no console has none.
    nowhere = io.StringIO()
    sys.stdout = sys.stdout or nowhere
    sys.stderr = sys.stderr or nowhere
    try:
        main()
    finally:
        gc.freeze()


@in_terms(TerminalTerms())
def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit with its status.

    Bad input prints one line and exits with 2, and Ctrl-C with 130.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack ½ or a name's letters
    try:
        with shown_progress():
            status = typer.main.get_command(app).main(
                arguments, "crokistats", standalone_mode=False
            )
        sys.stdout.flush()
    except InputError as error:
        _refuse(*error.faults)
    except typer.TyperException as error:  # the parser's refusals
        cause = " ".join(error.format_message().split())
        _refuse(f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See --help.")
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:  # the reader has seen enough
        _silence(sys.stdout)
        sys.exit(1)
    except MemoryError:
        _refuse("The memory ran out. Close other programs, or ask for less.")
    except OSError as error:
        # Files are refused where they are used, so this is standard output or the system.
        _silence(sys.stdout)
        culprit = error.filename or "the output"
        _refuse(f"{error.strerror or error}: {culprit}. Check the folder and the disk's space.")
    sys.exit(status or 0)


def _silence(stream: TextIO) -> None:
    """Send a broken stream to the null device, so that the flush at exit does not fail again."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse(*faults: str) -> NoReturn:
    """Print a line for each fault, up to a screenful, and exit with the status for bad input."""
    lines = list(faults[:_SCREENFUL])
    if len(faults) > _SCREENFUL:
        lines.append(f"And {len(faults) - _SCREENFUL:,} more. Mend these, and run it again.")
    try:
        print("\n".join(f"crokistats: {line}" for line in lines), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    sys.exit(_BAD_INPUT)
