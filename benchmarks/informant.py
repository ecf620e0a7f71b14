"""What an informant's effort buys, and how fast the next question comes."""

import os
import tempfile

import django

from benchmarks import report


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ONOMA_DATA": folder, "DJANGO_SETTINGS_MODULE": "annotator.settings"}
        django.setup()
        # These read the site's models, so they can be imported only now.
        from django.core.management import call_command

        from benchmarks import informant_effort, informant_speed

        call_command("migrate", verbosity=0)
        report.run({"effort": informant_effort.measure, "speed": informant_speed.measure})


if __name__ == "__main__":
    main()
