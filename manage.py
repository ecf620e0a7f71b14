#!/usr/bin/env python
"""Django's own commands, run against the same data folder as `onoma serve`."""

import sys

from django.core.management import execute_from_command_line

from annotator import environment

if __name__ == "__main__":
    environment.prepare()
    execute_from_command_line(sys.argv)
