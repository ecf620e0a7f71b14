"""Safe as they stand. docs/deployment.md lists the environment variables that change them."""

from annotator.settings.services import *  # noqa: F403
from annotator.settings.site import *  # noqa: F403
