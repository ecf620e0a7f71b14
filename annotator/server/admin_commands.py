"""`onoma backup`, `onoma restore` and `onoma password`. All work while the site is up."""

import sys
from getpass import getpass
from pathlib import Path

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone

from annotator.server import startup
from bootstrapping.errors import InputError
from bootstrapping.shell.console import tell


def backup(path: Path, data: Path | None) -> None:
    with startup.set_up(data):
        from annotator.backups import saving

        if not startup.is_set_up():
            raise InputError(f"The database {startup.whereabouts()} holds nothing to back up.")
        if path.is_dir():
            path /= f"onoma-{timezone.now():%Y%m%d-%H%M%S}.zip"
        elif not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.")
        elif path.suffix != ".zip":  # A slip must not overwrite the database itself.
            raise InputError(f"{path} is neither a folder nor a name that ends in .zip.")
        manifest = saving.save(path)
    print(path)
    tell(f"Backed up {sum(manifest.rows.values()):,} rows.")


def restore(path: Path, data: Path | None, *, replace: bool) -> None:
    with startup.set_up(data):
        from annotator.backups import restoring, saving, scrubbing
        from annotator.services.access import accounts

        with restoring.opened(path) as source:
            is_in_use = startup.is_set_up() and not accounts.is_first_run()
            if is_in_use and not replace:
                raise InputError(
                    f"The database {startup.whereabouts()} is in use. "
                    "Add --replace to put the backup in place of all that it holds."
                )
            startup.migrate()
            if is_in_use:
                tell(f"What the database held is in {saving.save_before('restore')}")
            repeated = restoring.restore(source)
        tell(f"Restored {path} into the database {startup.whereabouts()}.")
        if repeated:
            tell(f"Erased again what people had erased since the backup. Erasures: {repeated}.")
            scrubbing.scrub()


def password(name: str, data: Path | None) -> None:
    with startup.set_up(data):
        from django.contrib.auth.models import User

        startup.require_migrated()
        user = User.objects.filter(username=name).first()
        if user is None:
            names = ", ".join(User.objects.order_by("pk").values_list("username", flat=True)[:20])
            raise InputError(f"There is no account named {name}. Accounts: {names or 'none'}.")
        chosen = _ask_for_password()
        try:
            validate_password(chosen, user)
        except ValidationError as error:
            raise InputError(" ".join(error.messages)) from error
        user.set_password(chosen)
        user.save(update_fields=["password"])
    tell(f"Changed the password of {name}, and signed them out everywhere.")


def _ask_for_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    chosen = getpass("New password: ")
    if chosen != getpass("Again: "):
        raise InputError("The two passwords differ. Nothing was changed.")
    return chosen
