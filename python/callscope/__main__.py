"""`python -m callscope`, for when the folder of scripts is not on the PATH."""

import subprocess
import sys

from ._command import program

sys.exit(subprocess.call([program(), *sys.argv[1:]]))
