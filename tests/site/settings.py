"""The real settings, kept apart from the developer's own installation."""

from annotator.settings import *  # noqa: F403
from annotator.settings import DATABASES

DATABASES["default"]["NAME"] = ":memory:"
CELERY_BROKER_URL = "memory://"
PUBLIC_URL = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
