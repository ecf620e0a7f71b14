"""How often a password may be tried.

Behind a proxy every client has the same address, so addresses are not used. A browser that has
been signed in to an account has tries of its own, which no stranger can use up.
"""

import time

from annotator.services.common import rate_limits, tokens

TRIES = 10
PERIOD_SECONDS = 300
# For all names together. Each try costs a slow hash, which would hold up informants' answers.
STRANGERS_TRIES_A_MINUTE = 120


def count_try(username: str, known_browser: str | None) -> int:
    """Returns 0, or the seconds to wait. It is the same whether or not the account exists."""
    now = time.time()
    rate_limits.forget_ended(now)
    if known_browser:
        return rate_limits.count(f"browser {known_browser}", TRIES, now, PERIOD_SECONDS)
    # Hashed, since people type their password into the wrong box.
    name = f"name {tokens.hashed(username)}"
    return rate_limits.count(name, TRIES, now, PERIOD_SECONDS) or rate_limits.count(
        "strangers", STRANGERS_TRIES_A_MINUTE, now
    )
