"""The database, the broker and the log."""

import ssl
from urllib.parse import quote

from annotator import environment

DATA_FOLDER = environment.data_folder()

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / "onoma.sqlite3",
    "CONN_MAX_AGE": 600,
    # Without WAL, IMMEDIATE and the timeout, two writers at once get "database is locked".
    "OPTIONS": {
        # Secure deletion keeps withdrawn answers out of the file's free pages.
        "init_command": (
            f"PRAGMA journal_mode=WAL; PRAGMA journal_size_limit={64 * 2**20}; "
            "PRAGMA secure_delete=ON"
        ),
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
}
DATABASES = {"default": environment.postgresql() or SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
BROKER_FILE = DATA_FOLDER / "broker.sqlite3"
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{quote(str(BROKER_FILE))}"
# Left to itself, kombu accepts any certificate. Options in the address take the place of these.
CELERY_BROKER_USE_SSL = REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# A Redis that has gone silent must not hold up the worker's dispatcher.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 10, "socket_connect_timeout": 5, "max_retries": 1} if REDIS_URL else {}
)
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_DEFAULT_QUEUE = "onoma"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "annotator.logs.Formatter",
            "format": "%(asctime)s %(levelname)s [%(process)d] %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "annotator": {"level": "INFO"},
        # Without its own handlers, which would bypass the formatter.
        "django": {"handlers": [], "level": "WARNING"},
        # These would warn of every refused request.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
