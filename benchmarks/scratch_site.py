import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def scratch_site() -> Iterator[None]:
    """An empty site. Modules that read its models can be imported only inside the block."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ONOMA_DATA": folder, "DJANGO_SETTINGS_MODULE": "annotator.settings"}
        django.setup()
        logging.disable(logging.INFO)
        call_command("migrate", verbosity=0)
        yield
