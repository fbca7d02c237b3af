"""The ports that a command listens on."""

import errno
import os
import socket

from novaberg.errors import CommandError


def bind(host: str, port: int, option: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} on {host} is in use. Free it, or choose another with {option}."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or {option}."
        ) from None


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
