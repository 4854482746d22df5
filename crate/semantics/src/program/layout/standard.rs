//! The names of the standard library's top-level modules, from Python 3.11 on.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const STANDARD: &str = "\
abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect \
builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall \
compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime \
dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput \
fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac \
html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale \
logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis \
nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes \
pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data \
pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve \
shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse \
ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile \
telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc \
tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg \
winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo __future__ __main__ _thread";

/// Built into Python, or loaded before any script runs.
const NEVER_SOUGHT: &str = "\
__main__ _thread abc atexit builtins codecs encodings errno faulthandler gc genericpath io itertools marshal os \
posix posixpath pwd site stat sys time zipimport";

pub fn is_standard(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| STANDARD.split(' ').collect());
    NAMES.contains(name)
}

/// Whether Python has the module without a look at `sys.path`, so that no file can hide it.
pub(super) fn is_never_sought(name: &str) -> bool {
    NEVER_SOUGHT.split(' ').any(|standard| standard == name)
}
