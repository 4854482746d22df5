from django import _installed, _start
from django.core.management.base import BaseCommand


@_beside
def execute_from_command_line():
    _start()
    _installed("management.commands.")


@_beside
def call_command(command_name):
    _submodule(_installed("management.commands") if ... else "django.core.management.commands", command_name)
