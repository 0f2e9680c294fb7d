"""Someone who tries every kind of control that a page offers, and notes where a rule of the pages is broken."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from tests.web.browsers import PHONE, device, serious_faults

SCRIPT = Path(__file__).with_name("crawl.js")
ACTS = r"^(POST|PUT|DELETE) /(api|host)/(?!.*(links|claims|export|stop)$)"
WORDS = 'L\'épée vs 2, « #1 » or "no"'  # each part means something in a line
SECRET = "Zyzzyva"  # a scene puts it wherever a player must not read
MOST_TAPS = 400  # on one tab


def words_of(text):
    return set(re.findall(r"\w+", text.lower()))


class Findings:
    """By rule: how many times it was put to the test, and where it failed."""

    def __init__(self):
        self.checked, self.broken, self.drawn = Counter(), defaultdict(dict), set()

    def check(self, rule, holds, fault, where):
        self.checked[rule] += 1
        if not holds:
            self.broken[rule].setdefault(str(fault), where)


class Crawler:
    """One kind of seat. What it has tried at one table it does not try at the next."""

    def __init__(self, browser, faults, proxy, findings):
        self.browser, self.faults, self.proxy, self.findings = browser, faults, proxy, findings
        self.tried, self.rehearsed = set(), set()

    def visit(self, path, tabs, gm=None, other=None, onlooker=None):
        """`tabs` gives each the file to pick there. `other` moves meanwhile, and `onlooker` knows no secret."""
        self.page = page = device(self.browser, self.faults, PHONE)
        self.gm, self.other, self.onlooker = gm, other, onlooker
        page.add_init_script(path=SCRIPT)
        page.goto(self.proxy.url + path)
        page.locator("main").wait_for()
        commands = "|".join(map(re.escape, json.loads(page.locator("#given").text_content())["notRolls"]))
        self.syntax = re.compile(rf"“({commands})\b[^”]*”|\b[a-z]{{3,}}\.(?!toml|db)[a-z]{{3,}}\b")
        page.evaluate("(game) => { crawl.game = game }", gm and gm.get(under="ui").json()["system"])
        for self.tab, self.file in tabs.items():
            self._walk()
        page.context.close()

    def _do(self, name, *given):
        return self.page.evaluate(f"(given) => crawl.{name}(...given)", given)

    def _check(self, rule, holds, fault):
        self.findings.check(rule, holds, fault, self.where)

    def _walk(self):
        self.where, self.ways, self.again, self.put_off = self.tab, {}, Counter(), set()
        self.hidden_by, here, last = {}, {}, None
        for _ in range(MOST_TAPS):
            screen = self._do("look", self.tab, WORDS)
            self._check("kept", not screen["lost"], f"a reload would lose {screen['lost']}")
            earlier, here = here, {one["kind"]: one for one in screen["controls"]}
            if last and last["kind"] in here:  # a switch, which may bring back what it took away
                self.hidden_by |= dict.fromkeys(earlier.keys() - here.keys(), last["kind"])
            fresh = [kind for kind in here if kind not in self.ways and kind not in self.tried]
            for kind in here:
                self.ways.setdefault(kind, (*self.ways[last["kind"]], last["kind"]) if last else ())
            if fresh:
                self._read(screen, fresh)
            if screen.get("question") and not last["leaves"] and last["kind"] not in self.put_off:
                # What asks first may take away the rest of the screen.
                self.put_off.add(last["kind"])
                self._do("leave")
            elif control := self._next(here):
                self.where, last = f"{self.tab} › {screen.get('dialog') or ''} › {control['label']}", control
                self._try(control)
                if self.gm and not self._seated():  # a browser would now be on the home page
                    return
            elif screen.get("dialog"):
                self._do("leave", screen["question"] and last["leaves"])
            else:
                return
        raise AssertionError(f"no end to {self.where}")

    def _next(self, here):
        """An untried control, the deepest first; or the way to one that is out of sight; or the way out."""
        untried = [one for kind, one in here.items() if kind not in self.tried]
        untried.sort(key=lambda one: (one["leaves"], -len(self.ways[one["kind"]]), not one["acting"]))
        if untried and not untried[0]["leaves"]:
            return untried[0]
        missed = [kind for kind in self.ways if kind not in self.tried and kind not in here]
        leads = {kind: (self.hidden_by.get(kind), *reversed(self.ways[kind][-2:])) for kind in missed}
        steps = [(kind, step) for kind in missed for step in leads[kind] if step in here]
        steps.sort(key=lambda pair: (pair[1] in self.put_off or here[pair[1]]["leaves"], -len(self.ways[pair[1]])))
        for pair in steps:
            if not self.again[pair]:
                self.again[pair] += 1
                return here[pair[1]]
        if untried:
            return untried[0]
        out = next((one for one in here.values() if one["leaves"] and self.again[one["kind"]] < 3), None)
        if out and missed and out["label"] != "Close":
            self.again[out["kind"]] += 1
            return out
        return None

    def _read(self, screen, fresh):
        """What holds of a screen, whatever is tapped."""
        for text in screen["texts"]:
            self._check("syntax", not self.syntax.search(text), text)
        for key, example in screen["bare"]:
            self._check("syntax", example, f"“{key}” must be typed, with no example")
        self._check("fits", not screen["wide"], f"too wide after {self.where}")
        if self.findings.drawn.issuperset(fresh):
            return
        self.findings.drawn.update(fresh)
        if self.other:
            before = self._do("held", True)
            self._do("hear", self.other.play("d6")["id"])
            self._check("kept", self._do("held") == before, f"another seat's roll moved {before}")
        if len(fresh) > 2 or screen["dialog"]:
            found = serious_faults(self.page, "crawl.roots()")
            self.page.emulate_media(color_scheme="dark")
            found += serious_faults(self.page, "crawl.roots()", ["color-contrast"])
            self.page.emulate_media(color_scheme="light")
            self._check("axe", not found, found)

    def _try(self, control):
        kind = control["kind"]
        if control["optioned"] and self.gm and kind not in self.rehearsed:
            self.rehearsed.add(kind)
            return self._rehearse(kind)
        self.tried.add(kind)
        before = self._table()
        self.proxy.mend(), self.proxy.drop(ACTS)
        tapped = self._do("tap", kind, self.file)
        self.proxy.mend()
        acts = tapped["acts"]
        self._check("works", not tapped["problems"], tapped["problems"])
        if not (acts or tapped["files"]):
            return None
        after = self._table()
        lines = sum(act["what"].endswith(f"{self.gm and self.gm.id}/lines") for act in acts)
        self._check("once", not tapped["bounced"], f"a bounce acts again: {self.where}")
        self._check("network", all(act["key"] for act in acts), f"{acts} cannot be sent again")
        self._check("network", after["last"] <= before["last"] + lines, f"logged twice: {self.where}")
        self._check("network", not tapped["stuck"], f"a lost answer leaves it stuck: {self.where}")
        if after["undo"] and self._seated():
            self._check("works", tapped["undo"], "no way to undo")
        if not tapped["asked"]:
            gone = before["things"] - after["things"] or [act for act in acts if act["what"].startswith("DELETE")]
            self._check("asks", not gone, f"{gone} went with no question")
            shown = [*tapped["files"], *self._seen_by_onlooker(before["last"])]
            self._check("asks", not any(SECRET in text for text in shown), f"reveals with no question: {self.where}")
        return None

    def _seated(self):
        return self.gm.token in self.page.evaluate("localStorage['paravent:seats']")

    def _rehearse(self, kind):
        """Three lines: as the form stands, with every option set, and the next one. The server gets none."""
        drafts, way = self._do("drafts"), self.ways[kind]
        lines, kept = [], ""
        for scribble in (False, True, False):
            if not self._reach(kind, way):
                break
            played = self._do("rehearse", kind, scribble)
            if not played.get("line"):
                break
            lines.append(words_of(played["line"]))
            kept += played["kept"]
        self._do("restore", drafts)
        if len(lines) == 3 and lines[0] != lines[1]:
            left = lines[2] - lines[0] - words_of(kept)
            self._check("option", not left, f"{sorted(left)} stay for the next roll")

    def _reach(self, kind, way):
        """A form in a dialog closes once it has been sent."""
        for _ in range(len(way) + 1):
            here = {one["kind"] for one in self._do("look", self.tab)["controls"]}
            if kind in here:
                return True
            if step := next((step for step in reversed(way) if step in here), None):
                self._do("tap", step, self.file)
        return False

    def _table(self):
        """What nobody should lose with no question, as the GM sees it."""
        if not self.gm:
            return {"last": 0, "undo": None, "things": set()}
        state = self.gm.get(under="ui").json()
        things = {(one["name"], one["owner"]) for one in state["characters"]} | {one["name"] for one in state["seats"]}
        return state | {"things": things | {state["ruleset"], state["fight"] and "the fight"} - {None}}

    def _seen_by_onlooker(self, after):
        if not self.onlooker:
            return []
        return [self.onlooker.get(f"/log?after={after}").text, self.onlooker.get(under="ui").text]
