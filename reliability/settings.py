"""Django's settings. docs/settings.md lists the environment variables that they follow."""

import sys
import warnings
from pathlib import Path
from urllib.parse import urlsplit

from reliability import environment
from reliability.logs import logging_settings
from reliability.mail_server import mail_settings
from reliability.operator_details import operator_details
from reliability.record_sources import records_settings

RELIABILITY_HOME = environment.home()
RELIABILITY_MODELS_DIR = environment.models_dir()
RELIABILITY_HOSTED = environment.hosted_engine()
RELIABILITY_ENGINE = "engines.local.engine.LocalEngine"  # unless there is a hosted one
RELIABILITY_JOBS_AT_ONCE = RELIABILITY_HOSTED.jobs_at_once if RELIABILITY_HOSTED else 1
RELIABILITY_WHISPER = environment.whisper()
RELIABILITY_HOSTED_WHISPER = environment.hosted_whisper()
RELIABILITY_BUDGET_USD = environment.dollars("RELIABILITY_BUDGET_USD", 20)
RELIABILITY_BUDGET_TOKENS = environment.whole_number("RELIABILITY_BUDGET_TOKENS", 4_000_000)

RELIABILITY_CONTACT = environment.contact()
RELIABILITY_SEARCH = environment.web_search()
RELIABILITY_WIKIDATA_URL, RELIABILITY_WIKIPEDIA_URL, RELIABILITY_WAYBACK_URL = (
    environment.service_url("RELIABILITY_WIKIDATA_URL", "https://www.wikidata.org"),
    environment.service_url("RELIABILITY_WIKIPEDIA_URL", "https://en.wikipedia.org"),
    environment.service_url("RELIABILITY_WAYBACK_URL", "https://web.archive.org"),
)
RELIABILITY_CROSSREF_URL = environment.service_url(
    "RELIABILITY_CROSSREF_URL", "https://api.crossref.org"
)
RELIABILITY_RECORDS = records_settings()
RELIABILITY_PRIVATE_HOSTS = environment.private_hosts()
# The next two are for tests, which put a stand-in in the place of the network.
RELIABILITY_NETWORK = ""
RELIABILITY_STORAGE = "reports.storage.DatabaseStorage"

RELIABILITY_REQUESTS_PER_ADDRESS = environment.whole_number("RELIABILITY_REQUESTS_PER_ADDRESS", 5)
RELIABILITY_REQUESTS_PER_DAY = environment.whole_number("RELIABILITY_REQUESTS_PER_DAY", 50)
RELIABILITY_ANALYSIS_DAYS = environment.days("RELIABILITY_ANALYSIS_DAYS", 7)
RELIABILITY_ANALYSIS_CLAIMS = environment.whole_number("RELIABILITY_ANALYSIS_CLAIMS", 50)
RELIABILITY_PROXIES = environment.whole_number("RELIABILITY_PROXIES", 0)
RELIABILITY_REPLIES_PER_ADDRESS = environment.whole_number("RELIABILITY_REPLIES_PER_ADDRESS", 10)

RELIABILITY_OPERATOR = operator_details()
RELIABILITY_COMMAND_ANALYSIS_DAYS = environment.days("RELIABILITY_COMMAND_ANALYSIS_DAYS", 90)
RELIABILITY_LINKS_A_NIGHT = environment.whole_number("RELIABILITY_LINKS_A_NIGHT", 1000)
RELIABILITY_PROBES = True  # tests switch the timer's daily probes off

RELIABILITY_TSA_URL = environment.service_url("RELIABILITY_TSA_URL")
RELIABILITY_TSA_ROOTS = environment.file("RELIABILITY_TSA_ROOTS")
# What runs each kind of job that is no step of a report.
RELIABILITY_ERRANDS = {
    "mail": "responses.mail.send",
    "recheck": "responses.rechecks.run",
    "afresh": "responses.afresh.run",
    "follow": "reports.following.looking.run",
    "reread": "reports.following.rereading.run",
    "refresh": "reports.importing.refreshing.run",
    "upload": "reports.importing.uploads.run",
    "drift": "quality.watching.alerts.look",
    "alert": "quality.watching.alerts.tell_staff",
    "figures": "quality.figures.run",
    "links": "upkeep.link_rot.run",
    "health": "upkeep.source_health.run",
}

DEBUG = False
SECRET_KEY = environment.secret_key(RELIABILITY_HOME)
_PUBLIC_HOSTS = environment.public_hosts()
RELIABILITY_SITE_URL = environment.site_url(_PUBLIC_HOSTS)
_PUBLIC_HOSTS += filter(None, [urlsplit(RELIABILITY_SITE_URL).hostname])
RELIABILITY_HELD_ENGINES = environment.held_engines(_PUBLIC_HOSTS)
globals().update(mail_settings(RELIABILITY_HOME, RELIABILITY_SITE_URL))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_PUBLIC_HOSTS]
# Behind a proxy that ends TLS, the browser's origin is https while the request arrives as http.
CSRF_TRUSTED_ORIGINS = [
    f"https://{'*' if host.startswith('.') else ''}{host}" for host in _PUBLIC_HOSTS if host != "*"
]
if RELIABILITY_SITE_URL:  # with its port, which a proxy may leave out of the Host header
    CSRF_TRUSTED_ORIGINS.append("{}://{}".format(*urlsplit(RELIABILITY_SITE_URL.lower())))
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = environment.service_url(
    "RELIABILITY_SITE_URL"
).startswith("https:")
if environment.is_on("RELIABILITY_HTTPS_ONLY"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
if RELIABILITY_PROXIES:  # with none, anyone could send the header
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

INSTALLED_APPS = [
    "reliability",
    "quality",
    "upkeep",
    "publishing",
    "analyses",
    "responses",
    "intake",
    "reports",
    "companies",
    "claims",
    "records",
    "subjects",
    "django_htmx",
    "simple_history",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "reliability.health.health_routes",
    "django.middleware.security.SecurityMiddleware",
    "reliability.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "reliability.page_cache.PageCache",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "simple_history.middleware.HistoryRequestMiddleware",
]

ROOT_URLCONF = "reliability.urls"
WSGI_APPLICATION = "reliability.wsgi.application"

# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

# Each request tries its thread's connection first, so the site outlives a restart of the database.
_KEPT_OPEN = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DATABASES = {"default": environment.database(RELIABILITY_HOME) | _KEPT_OPEN}
RELIABILITY_PAGE_CACHE_BYTES = 4 * 2**20  # in each web process
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

CELERY_BROKER_URL = environment.broker_url(RELIABILITY_HOME)
if CELERY_BROKER_URL.startswith("sqla+sqlite"):
    # The file is opened anew each second, or a worker would hold on to one that has been deleted.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"connect_args": {"timeout": 30}, "pool_recycle": 1}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 32  # it is polled only once a second
else:
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1  # so that one worker does not hoard the jobs
# Threads, not processes, so that a worker loads each model once.
CELERY_WORKER_POOL = "threads" if RELIABILITY_JOBS_AT_ONCE > 1 else "solo"
CELERY_WORKER_CONCURRENCY = RELIABILITY_JOBS_AT_ONCE
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker outlasts any outage
CELERY_TASK_IGNORE_RESULT = True  # the job's row holds the outcome
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False  # the SQLite broker can't broadcast
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# trafilatura looks for proxy support when it is imported. We never let it fetch anything.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
# httpx does without its command line if that can't be imported, which spares each process 4 MB.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

LOGGING = logging_settings(RELIABILITY_HOME, as_json=environment.logs_json())
