"""The files of deploy/, as far as they can be run without a container engine."""

import json
import os
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import typer
from websockets.sync.client import connect

from stortok.cli.main import app
from tests.serving import free_port, program, until

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


@contextmanager
def caddy(server, folder, caddyfile):
    """On loopback only, with Caddy's own authority, which is trusted by this client alone."""
    port = free_port()
    local = (
        "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
        f"default_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {port}\n"
    )
    caddyfile, found = re.subn(r"(?m)^\{\n", "{\n" + local, caddyfile)
    assert found == 1
    (folder / "Caddyfile").write_text(caddyfile)
    settings = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)) | {
        "STORTOK_DOMAIN": "localhost",
        "STORTOK_UPSTREAM": f"127.0.0.1:{server.port}",
    }
    root, url = folder / "caddy/pki/authorities/local/root.crt", f"https://localhost:{port}"

    def trust():
        with suppress(OSError, httpx.TransportError):
            context = ssl.create_default_context(cafile=root)
            httpx.get(url, verify=context, trust_env=False)
            return context

    with subprocess.Popen([program("caddy"), "run"], cwd=folder, env=settings) as process:
        try:
            yield url, until(trust)
        finally:
            process.kill()


def play_a_game(url, context, password=None):
    options = {"verify": context, "trust_env": False, "auth": password, "timeout": 60}
    with httpx.Client(base_url=url, headers={"origin": url}, **options) as http:
        made = http.post("api/tables", json={"name": "Åsa", "others": ["greedy"]}).json()
        table = f"api/tables/{made['table']}"
        assert http.get(table).json()["seat"] is None
        assert http.get(table, headers={"stortok-token": made["token"]}).json()["seat"] == 1
        link = http.post("_/link", json={"base": "https://example.org/", "path": "t/x"})
        assert link.json()["url"] == "https://example.org/t/x"
        assert f'"{url}/static/' in http.get(f"t/{made['table']}").text  # The link's preview.
        live = f"{url.replace('https', 'wss')}/{table}/live"
        with connect(live, ssl=context, origin=url, proxy=None) as socket:
            socket.send(json.dumps({"token": made["token"]}))
            while not (now := json.loads(socket.recv(60)))["view"]["over"]:
                if legal := now["view"]["legal"]:
                    socket.send(json.dumps({"seq": now["seq"], "move": legal[0]}))
        assert "Åsa" in http.get(f"{table}/record").text


def test_a_whole_game_goes_through_the_shipped_caddyfile(server, tmp_path):
    with caddy(server, tmp_path, (DEPLOY / "Caddyfile").read_text()) as (url, context):
        play_a_game(url, context)


def test_a_password_at_the_proxy_goes_together_with_seat_tokens(server, tmp_path):
    command = [program("caddy"), "hash-password", "--plaintext", "secret"]
    hashed = subprocess.check_output(command, text=True).strip()
    lines = r"(?m)^\t# (@locked.*|basicauth.*|\tfamily HASH|\})$"
    caddyfile = re.sub(lines, r"\t\1", (DEPLOY / "Caddyfile").read_text())
    with caddy(server, tmp_path, caddyfile.replace("HASH", hashed)) as (url, context):
        assert httpx.get(url, verify=context, trust_env=False).status_code == 401
        play_a_game(url, context, ("family", "secret"))


def test_systemd_accepts_the_unit(tmp_path):
    unit = (DEPLOY / "stortok.service").read_text()
    installed = unit.replace("/opt/stortok/bin/stortok", f"{sys.executable} -m stortok")
    (tmp_path / "stortok.service").write_text(installed)
    command = [program("systemd-analyze"), "verify", "--man=no", tmp_path / "stortok.service"]
    checked = subprocess.run(command, capture_output=True, text=True, env={"PATH": os.defpath})
    assert checked.returncode == 0, checked.stderr
    assert "stortok.service" not in checked.stderr


def test_the_recipes_name_only_files_and_options_that_exist():
    container = (DEPLOY / "Containerfile").read_text()
    for line in re.findall(r"(?m)^COPY (.*) \S+$", container):
        assert all((ROOT / name).exists() for name in line.split())
    unit, compose = ((DEPLOY / name).read_text() for name in ("stortok.service", "compose.yaml"))
    serve = typer.main.get_command(app).commands["serve"]
    for arguments in (
        json.loads(re.search(r"ENTRYPOINT (.*)", container)[1])[2:],
        shlex.split(re.search(r"ExecStart=(.*)", unit)[1])[2:],
        re.findall(r"- (--.*)", compose),
    ):
        assert arguments
        serve.make_context("serve", arguments)
