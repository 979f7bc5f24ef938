"""Keeps a Python process on loopback. Python loads this at its start when the folder is on PYTHONPATH.

Each address that the process is about to use is written to the file that SUDOLANE_SOCKET_LOG names. Any but loopback
is refused before it is used.
"""

import os
import sys

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def watch(event, args):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = args[0]
    else:
        return
    with open(os.environ["SUDOLANE_SOCKET_LOG"], "a") as log:
        log.write(f"{os.getpid()} {event} {host!r}\n")
    if host not in LOOPBACK:
        raise RuntimeError(f"{event} to {host!r}, which is not loopback")


sys.addaudithook(watch)
