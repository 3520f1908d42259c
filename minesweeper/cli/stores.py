"""Opening the store for a command."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..storage import Store, UnreadableError, data_folder
from ..text import tr
from .errors import print_error


def open_store(args: Namespace) -> Store:
    """Open the store in `--data-dir`, or else in the usual data folder."""
    return Store(data_folder(getattr(args, "data_dir", None)))


@contextmanager
def checked_store(args: Namespace) -> Iterator[Store]:
    """Open the store for a command, and report any damage to it when the command ends.

    A store that cannot be read raises `OSError`, so that it never passes for an empty one.
    """
    with closing(open_store(args)) as store:
        try:
            yield store
        except UnreadableError as error:
            raise OSError(tr("cannot read {file}: {cause}", file=store.path, cause=error)) from None
        finally:
            if repaired := store.take_repair():
                print_error(
                    tr(
                        "the store was damaged; it is kept, whole, in {folder}",
                        folder=repaired.folder,
                    )
                )
                if repaired.backup:
                    print_error(tr("a backup lies beside it: {file}", file=repaired.backup))
            if store.has_damaged_values:
                print_error(tr("some stored values are damaged; nothing else is lost"))
