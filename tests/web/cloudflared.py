"""A stand-in for `cloudflared tunnel --url`: it prints what the real one does, and connects to nothing."""

import json
import os
import sys
import time
from pathlib import Path

NAME = "salt-road-quiet-harbour.trycloudflare.com"
ADDRESS = f"https://{NAME}"


def install(folder):
    """Give a PATH in which it comes first."""
    command = f'"{sys.executable}" -S "{__file__}" "{folder}"'
    if sys.platform == "win32":
        (folder / "cloudflared.cmd").write_text(f"@{command} %*\n")
    else:
        (folder / "cloudflared").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / "cloudflared").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def started(folder):
    """Its process, and the address that it would relay to."""
    return json.loads((folder / "started").read_text())


def relayed(visitor="203.0.113.7"):
    """The headers of a request that has come through."""
    return {"Host": NAME, "Cf-Connecting-Ip": visitor, "X-Forwarded-For": visitor, "X-Forwarded-Proto": "https"}


def main(folder, *arguments):
    def log(text):
        print(f"2024-02-08T06:25:47Z INF {text}", file=sys.stderr, flush=True)

    assert arguments[0] == "tunnel"
    Path(folder, "started").write_text(json.dumps([os.getpid(), arguments[arguments.index("--url") + 1]]))
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if Path(folder, "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host')
    log(f"+{'-' * 92}+")
    log("|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"|  {ADDRESS:90}|")
    log(f"+{'-' * 92}+")
    log("Registered tunnel connection connIndex=0 event=0 location=cdg01 protocol=quic")
    time.sleep(300)


if __name__ == "__main__":
    main(*sys.argv[1:])
