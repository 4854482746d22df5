from django import _start
from django.core.management.base import BaseCommand


@_beside
def execute_from_command_line():
    _start()
    _submodule(_get(_modules_with("INSTALLED_APPS").INSTALLED_APPS), "management.commands.")
