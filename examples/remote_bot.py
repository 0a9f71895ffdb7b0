"""Takes an open seat at a table and plays one game: python remote_bot.py SERVER_URL TABLE"""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

table = f"{sys.argv[1].rstrip('/')}/api/tables/{sys.argv[2]}"


def post(route: str, token: str = "", **body: object) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with urlopen(Request(f"{table}/{route}", json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


token = post("join", name="Remote")["token"]
with connect(f"{table.replace('http', 'ws', 1)}/live") as socket:
    socket.send(json.dumps({"token": token}))
    answered = None
    for message in socket:
        snapshot = json.loads(message)
        view = snapshot["view"]
        if view and view["over"]:
            print("Lost." if view["seat"] in view["losers"] else "Not the Stortok!")
            break
        if view and view["legal"] and snapshot["seq"] != answered:
            answered = snapshot["seq"]
            post("moves", token, seq=answered, move=view["legal"][0])
