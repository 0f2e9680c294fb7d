"""Where the single program starts."""

import os

from paravent.cli.program import main

# For the smoke test, which cannot reach inside: the bot talks to this port on loopback, in Discord's place.
if port := int(os.environ.get("PARAVENT_TEST_DISCORD", 0)):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")

main()
