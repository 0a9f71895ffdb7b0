"""The server under load on loopback: the time from sending a move to the last player's update.

Four people sit at each table with a socket each, and get the page's full messages. Each table makes
a move every two seconds, on a schedule that does not wait for the server.
"""

import argparse
import asyncio
import gc
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from random import Random
from statistics import quantiles
from typing import Any

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

SEATS = 4
SECONDS_A_MOVE = 2


class Line:
    """One kept-alive HTTP connection. A full client would need more of the CPU than the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    async def post(self, path: str, token: str = "", **body: object) -> Any:
        content = json.dumps(body)
        head = f"POST /api/tables{path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(content)}\r\n"
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        self.writer.write(f"{head}{bearer}\r\n{content}".encode())
        headers = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", headers)
        assert length and headers.startswith(b"HTTP/1.1 20"), headers  # noqa: PT018
        return json.loads(await self.reader.readexactly(int(length[1])))


class Table:
    def __init__(self, line: Line, address: str, sockets: dict[str, ClientConnection]) -> None:
        self.line, self.address, self.sockets = line, address, sockets

    @staticmethod
    async def laid(port: int, others: list[str]) -> "Table":
        line = Line(*await asyncio.open_connection("127.0.0.1", port))
        made = await line.post("", name="Host", others=others)
        address, sockets = made["table"], {}
        guests = [await line.post(f"/{address}/join", name="Guest") for o in others if o == "open"]
        for token in (person["token"] for person in (made, *guests)):
            url = f"ws://127.0.0.1:{port}/api/tables/{address}/live"
            sockets[token] = await connect(url, proxy=None, ping_interval=None)
            await sockets[token].send(json.dumps({"token": token, "_page": "en"}))
        return Table(line, address, sockets)

    async def updates(self, after: int) -> dict[str, Any]:
        """Each token's next scene that is newer than `after`."""
        latest = {}
        for token, socket in self.sockets.items():
            while (snapshot := json.loads(await socket.recv()))["seq"] <= after:
                pass
            latest[token] = {"seq": snapshot["seq"], **snapshot["_page"]["scene"]}
        return latest

    async def play(self, start: float, end: float, rng: Random, delays: list[float]) -> None:
        latest, due = await self.updates(0), start + rng.uniform(0, SECONDS_A_MOVE)
        while due < end:
            token, now = max(latest.items(), key=lambda pair: len(pair[1]["legal"]))
            if not (now["legal"] or now["over"]):  # A bot is thinking.
                latest, due = await self.updates(now["seq"]), time.perf_counter()
                continue
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            if now["over"]:
                await self.line.post(f"/{self.address}/rematch", token, seq=now["seq"])
            else:
                move = rng.choice(now["legal"])
                await self.line.post(f"/{self.address}/moves", token, seq=now["seq"], move=move)
            latest = await self.updates(now["seq"])
            delays.append(time.perf_counter() - sent)
            due += SECONDS_A_MOVE


async def run(port: int, server: psutil.Process, count: int, masters: int, seconds: int) -> str:
    tables = [await Table.laid(port, ["open"] * (SEATS - 1)) for _ in range(count)]
    tables += [await Table.laid(port, ["master"] * (SEATS - 1)) for _ in range(masters)]
    await asyncio.sleep(2)
    gc.disable()  # The clients' own pauses are not the server's.
    delays: list[float] = []
    start, cpu = time.perf_counter() + 1, sum(server.cpu_times()[:2])
    await asyncio.gather(
        *(t.play(start, start + seconds, Random(n), delays) for n, t in enumerate(tables))
    )
    gc.enable()
    busy = (sum(server.cpu_times()[:2]) - cpu) / (time.perf_counter() - start)
    cuts = [1000 * cut for cut in quantiles(delays, n=100)]
    return (
        f"| {count} | {masters} | {len(delays) / seconds:.0f} | {cuts[49]:.1f} ms "
        f"| {cuts[98]:.1f} ms | {server.memory_info().rss / 1e6:.0f} MB | {busy:.0%} |"
    )


def measure(tables: int, masters: int, seconds: int) -> str:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "stortok", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(":", 1)[1].strip("/\n"))
                return uvloop.run(run(port, psutil.Process(server.pid), tables, masters, seconds))
            finally:
                server.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[50, 100, 250, 500])
    parser.add_argument("--masters", type=int, default=0, help="more tables, of three masters each")
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    with suppress(ValueError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2
        )
    print("| tables | master tables | moves a second | median | p99 | memory | CPU |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for tables in options.tables:
        print(measure(tables, options.masters, options.seconds), flush=True)
