"""The log's format. Secrets are struck out here, whichever library wrote the line."""

import logging
import re

SECRETS = re.compile(
    r"""
      (/(?:join|team|first-run)/) [^/\s'"?]+   # a personal link, even one cut short
    | (onoma_) [\w-]{20,}                      # a token anywhere else
    | (://[^/:@\s]*:) [^/\s]+ (?=@)            # the password in a service's address
    """,
    re.VERBOSE,
)


def without_secrets(text: str) -> str:
    return SECRETS.sub(r"\1\2\3***", text)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))
