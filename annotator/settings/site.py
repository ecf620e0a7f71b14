"""Pages, accounts and what protects them."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from annotator import environment

PACKAGE = Path(__file__).resolve().parents[1]
# A checkout keeps templates/ and static/ at its top; a wheel carries them inside the package.
IS_CHECKOUT = (PACKAGE.parent / "templates" / "base.html").exists()
ASSETS = PACKAGE.parent if IS_CHECKOUT else PACKAGE / "bundled"

SECRET_KEY = environment.secret_key()
PUBLIC_URL = environment.public_url()
DEBUG = os.environ.get("ONOMA_DEBUG") == "1"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("ONOMA_ALLOWED_HOSTS", "").replace(",", " ").split()
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    # Trusting the origin by name makes forms work behind a proxy that sends no headers of its own.
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 60 * 60 * 24 * 365
    SILENCED_SYSTEM_CHECKS = [
        # The proxy redirects to HTTPS. It need not say how a request came, so we would loop.
        "security.W008",
        # Subdomains and browsers' preload lists are for the owner of the domain to decide on.
        "security.W005",
        "security.W021",
    ]
# Never the path, which may hold a token. With no referrer at all, forms would lose their Origin.
SECURE_REFERRER_POLICY = "strict-origin"
# Cookies ignore the port, so the default names would clash with other local Django sites.
SESSION_COOKIE_NAME = "onoma_session"
CSRF_COOKIE_NAME = "onoma_csrf"
SESSION_COOKIE_AGE = 60 * 60 * 24 * 60
CSRF_FAILURE_VIEW = "annotator.views.errors.stale_form"

INSTALLED_APPS = [
    "annotator",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "annotator.monitoring.Watch",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "annotator.middleware.protective_headers",
    "annotator.middleware.refuse_null_characters",
    "annotator.middleware.informant_language",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "annotator.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "annotator.templatetags.onoma",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# There are few files and no build step, so they are served from where they lie.
WHITENOISE_USE_FINDERS = True

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE / "i18n" / "locale"]
# Those of the informant's pages, each under its own name. The catalogues are in i18n/locale.
LANGUAGES = [
    ("en", "English"),
    ("ar", "العربية"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ru", "Русский"),
]
TIME_ZONE = "UTC"
MAX_UPLOAD_BYTES = 50 * 2**20
# By one person. A phone that comes back online sends its waiting answers in a burst.
POSTS_A_MINUTE = 1200
