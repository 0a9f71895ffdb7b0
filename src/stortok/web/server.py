"""Running the application: the port, uvicorn, and the browser."""

import errno
import gc
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

import uvicorn

from stortok.engine.warmup import warm_up
from stortok.web.app import create_app
from stortok.web.invite import EVERY_INTERFACE, network_address, url_of
from stortok.web.limits.headers import BoundedHttp
from stortok.web.settings import Settings
from stortok.web.storage.database import Database, DataInUse

DEFAULT_PORT: Final = 8036
_PORTS_TO_TRY: Final = 20
_ADDRESS_FILE: Final = "server.url"


class CannotListen(Exception):
    pass


def serve(settings: Settings, port: int | None, browse: bool = False) -> None:
    """Without a port, takes the first free one from the default."""
    try:
        database = Database(settings.data)
    except DataInUse:
        if browse and _browse_running(settings.data):
            return
        raise
    with closing(database), _listen(settings.host, port) as listener:
        port = listener.getsockname()[1]
        url = url_of("127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host, port)
        with suppress(OSError):
            (settings.data / _ADDRESS_FILE).write_text(url)
        config = uvicorn.Config(
            create_app(settings, database),
            log_level="warning",
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.trusted_proxies,
            http=BoundedHttp,
            ws="websockets-sansio",
            ws_max_size=settings.limits.message_bytes,
            ws_per_message_deflate=False,  # It would more than double each socket's memory.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        _tune_process()
        warm_up()
        print(f"Stortok is at {url}")
        if settings.host in EVERY_INTERFACE and (outside := network_address(settings.host)):
            print(f"On your network it is at {url_of(outside, port)}")
        print(f"Games are kept in {settings.data}. Ctrl-C stops the server.", flush=True)
        if browse:  # In a thread, since a browser that runs in the terminal does not return.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _browse_running(data: Path) -> bool:
    try:
        url = (data / _ADDRESS_FILE).read_text()
    except OSError:
        return False
    print(f"Stortok is already running at {url}")
    webbrowser.open(url)
    return True


def _listen(host: str, port: int | None) -> socket.socket:
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in ports:
        try:
            listener = socket.create_server(
                (host, candidate), family=family, backlog=2048, dualstack_ipv6=host == "::"
            )
        except (OSError, ValueError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise CannotListen(f"cannot listen on {host}, port {candidate}: {error}") from None
        else:
            # Accepted sockets inherit this; without it a second small message waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CannotListen(f"port {ports[0]} is already in use; choose another with --port")


def _tune_process() -> None:
    # All tables wait for a collection: keep the young ones small, and the full ones rare.
    gc.freeze()
    gc.set_threshold(300, 2, 1000)
    # A commit takes back the interpreter lock several times, and by default waits 5 ms for each.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # The usual 1,024 files are only 250 tables.
            wanted = 65_536 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
