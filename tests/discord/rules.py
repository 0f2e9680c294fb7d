"""What Discord refuses, and what its apps make of Markdown, from its documentation. Nothing here comes from the bot."""

import re

NAME = re.compile(r"[-_'\w]{1,32}")


class RefusedError(Exception):
    pass


def require(true, why):
    if not true:
        raise RefusedError(why)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def forms(item, key):
    return [item[key], *(item.get(f"{key}_localizations") or {}).values()] if key in item else [""]


def weight(item):
    own = sum(max(map(len, forms(item, key))) for key in ("name", "description")) + len(str(item.get("value", "")))
    return own + sum(map(weight, [*item.get("options", ()), *item.get("choices", ())]))


def check_commands(commands):
    require(len(commands) <= 100, "over 100 commands")
    _check_named(commands)
    for command in commands:
        require(weight(command) <= 8000, f"/{command['name']} is over 8000 characters")
        _check_options(command.get("options", []), depth=0)


def check_installs(commands, supported):
    for command in commands:
        require(set(command["integration_types"]) <= set(supported), "an installation that the app does not support")
        require(
            2 not in command["contexts"] or 1 in command["integration_types"], "private channels take a user install"
        )


def _check_named(items):
    names = [item["name"] for item in items]
    french = [(item.get("name_localizations") or {}).get("fr", item["name"]) for item in items]
    require(len(set(names)) == len(set(french)) == len(items), f"a name twice in {names} or {french}")
    for item, local in zip(items, french, strict=True):
        require(local == item["name"] or local not in names, f"{local} is another's name")
        for name in forms(item, "name"):
            require(NAME.fullmatch(name) and name == name.lower(), f"bad name {name!r}")
        for text in forms(item, "description"):
            require(1 <= length(text) <= 100, f"bad description {text!r}")


def _check_options(options, depth):
    require(len(options) <= 25, "over 25 options")
    _check_named(options)
    require(len({option["type"] in (1, 2) for option in options}) <= 1, "subcommands beside options")
    needed = [option.get("required", False) for option in options]
    require(needed == sorted(needed, reverse=True), "a required option after an optional one")
    for option in options:
        require(not (option.get("choices") and option.get("autocomplete")), "choices and autocomplete")
        require(option.get("max_length", 1) <= 6000, "max_length over 6000")
        check_choices(option.get("choices", ()))
        if option["type"] in (1, 2):
            require(depth + (option["type"] == 2) < 2, "nested too deep")
            _check_options(option.get("options", []), depth + 1)


def check_choices(choices):
    require(len(choices) <= 25, "over 25 choices")
    for choice in choices:
        for text in (*forms(choice, "name"), str(choice["value"])):
            require(text.strip() and length(text) <= 100, f"bad choice {text!r}")


def check_message(content, components, files):
    require(content.strip() or files, "an empty message")
    require(length(content) <= 2000, f"{length(content)} characters")
    require(len(files) <= 10 and all(len(data) <= 10 * 2**20 for data in files.values()), "files too big")
    require(len(components) <= 5 and all(1 <= len(row["components"]) <= 5 for row in components), "too many buttons")
    buttons = [button for row in components for button in row["components"]]
    require(len({button["custom_id"] for button in buttons}) == len(buttons), "a custom_id twice")
    for button in buttons:
        require(len(button["custom_id"]) <= 100 and 1 <= length(button["label"]) <= 80, f"bad button {button}")


def check_form(form):
    require(1 <= length(form["title"]) <= 45 and 1 <= len(form["custom_id"]) <= 100, f"bad modal {form}")
    require(1 <= len(form["components"]) <= 5, "a modal has 1 to 5 components")
    for label in form["components"]:
        require(label["type"] == 18 and 1 <= length(label["label"]) <= 45, f"bad label {label}")
        require(label["component"]["type"] == 4 and not label["component"].get("label"), f"bad input {label}")


def pings(body, *, plain):
    """Without `allowed_mentions`, Discord pings whoever the text names, and the author of a message replied to."""
    allowed = body.get("allowed_mentions")
    if allowed is not None and not any(allowed.get(key) for key in ("parse", "roles", "replied_user")):
        return []  # but for its `users`, who are pinged on purpose
    named = re.findall(r"<@[!&]?\d+>" + "|@everyone|@here" * plain, body.get("content") or "")
    return named + ["the author"] * ("message_reference" in body)


_MARKUP = re.compile(
    r"```\n?(?P<block>.*?)\n?```|`(?P<code>[^`]+)`|\\(?P<sign>[^0-9A-Za-z\s])|(?P<link>https?://[^\s<>]+)"
    r"|(?P<emoji><a?:[0-9A-Za-z_]{2,32}:[0-9]+>)"
    r"|(?P<mark>\*\*|__|~~|\|\||\*|_)(?P<inner>(?:\\.|[^\\])+?)(?P=mark)"
    r"|\[(?P<masked>[^\]]*)\]\([^)]*\)|<(?:@[!&]?|#|t:)\d+>|:[a-z_]+:"
    r"|^(?: *(?:-#|#{1,3}|>|[-*]|\d+\.) )",
    re.DOTALL | re.MULTILINE,
)


def rendered(content):
    """The text that a reader sees: marks that Discord acts on are gone."""

    def shown(found):
        if found["inner"]:
            return rendered("\0" + found["inner"])[1:]  # which is not the start of a row
        return next((found[name] for name in ("block", "code", "sign", "link", "emoji", "masked") if found[name]), "")

    return _MARKUP.sub(shown, content).replace("\u200b", "")
