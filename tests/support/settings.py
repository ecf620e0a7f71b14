"""The real settings, kept apart from the developer's own installation."""

from annotator.settings import *  # noqa: F403
from annotator.settings import SQLITE
from tests.support.services import ON_SERVICES

# conftest.py starts PostgreSQL and fills in its port.
POSTGRESQL = {
    "ENGINE": "django.db.backends.postgresql",
    "NAME": "onoma",
    "USER": "onoma",
    "HOST": "127.0.0.1",
}
DATABASES = {"default": POSTGRESQL if ON_SERVICES else SQLITE | {"NAME": ":memory:"}}
CELERY_BROKER_URL = "memory://"
PUBLIC_URL = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
