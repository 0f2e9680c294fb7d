// The fight's tracker. The table says whose turn it is and which moves are legal: each is a line to play.

import { rated, warnings } from "./display.js";
import { $, button, fill, h, icon, onChange } from "./dom.js";
import { field, realDice, stepper } from "./fields.js";
import { _, capital, percent, words } from "./given.js";
import { fraction } from "./odds.js";
import { Refusal, latest } from "./server.js";
import { attempt } from "./shell.js";
import { sidesPicker } from "./sides.js";

function fighter(name, { summary, tone, gauge, out }, toAct) {
  const turn = toAct[0] === name;
  return h(
    `li.fighter.${tone}.${out ? "out" : ""}`,
    { "aria-current": turn },
    h("strong", turn && icon("turn"), name),
    h("small", summary),
    gauge && h("progress", { value: gauge[0], max: gauge[1] || 1, "aria-hidden": "true" }),
    turn && h("span.unseen", _("to act")),
  );
}

export function fightPanel(table) {
  const panel = $("#fight");
  const numbers = new Map(); // what each of the moves' options was left at, by its word
  const faces = realDice();
  let others = []; // the fields of an attack's options
  const options = h("div.options");
  // It outlives each drawing of the tracker, so that another seat's move does not close it.
  const extras = h(
    "details",
    h("summary", _("Real dice and options")),
    h("label.box.wide", _("Real dice"), faces.input),
    options,
  );
  faces.input.dataset.key = "dice";

  const offerOptions = onChange((declared) => {
    others = declared.map((option) => field({ ...option, required: false }));
    fill(
      options,
      others.map(({ element }) => element),
    );
  });

  /** A move's line, with what the player changed of it. */
  function changed({ line, number, kind }) {
    const given = number && numbers.get(number.word);
    const more = kind === "attack" ? others.map((one) => one.written()) : [];
    return [line, given && `${number.word} ${given}`, ...more].filter(Boolean).join(" ");
  }

  async function play(one) {
    await table.play(`${changed(one)} ${faces.written()}`);
    faces.input.value = "";
    if (one.kind === "attack") for (const { write } of others) write("");
    showChances();
  }

  const badges = new Map(); // each chance on the page, and its move

  function move(one) {
    const badge = one.chance != null && h("span.chance", { title: _("Chance to hit") });
    if (badge) badges.set(badge, one);
    return button(
      [h("span", rated(one.label, table.state.fight.ratings[one.line])), badge],
      attempt(() => play(one)),
      { class: `move ${one.kind}`, "data-key": one.line },
    );
  }

  const askChances = latest(0.3, async (wanted, signal) => {
    for (const [badge, one] of wanted) {
      const odds = !signal.aborted && (await table.client.ask(`${words.odds} ${changed(one)}`).catch(() => null));
      if (odds?.success && !signal.aborted) badge.textContent = percent(fraction(odds.success));
    }
  });

  /** The table gives the chances of the moves as it lists them. Those of the changed ones in view are asked for. */
  function showChances() {
    for (const [badge, one] of badges) badge.textContent = changed(one) === one.line ? percent(one.chance) : "…";
    askChances([...badges].filter(([badge, one]) => changed(one) !== one.line && badge.closest("details").open));
  }

  panel.addEventListener("input", showChances);
  panel.addEventListener("toggle", showChances, true);

  function numberField({ word, help, value }) {
    const input = h("input", {
      value: numbers.get(word),
      placeholder: value,
      inputmode: "numeric",
      "aria-label": help,
      oninput: () => numbers.set(word, input.value.trim()),
    });
    return h(
      "div.box",
      h("span", h("strong", capital(word)), " ", h("small", help)),
      stepper(input, { default: String(value) }, word),
    );
  }

  function movesOf(name, moves, open, unarmed) {
    const [standing, now] = [true, false].map((wanted) => moves.filter(({ kind }) => (kind === "standing") === wanted));
    const opens = (one) => one.number && one === now.find(({ number }) => number?.word === one.number.word);
    const preferences =
      standing.length > 0 &&
      h(
        "details",
        h("summary", now.length ? _("When attacked") : `${name} · ${_("When attacked")}`),
        h("div.buttons", standing.map(move)),
      );
    if (!now.length) return h("div.moves", preferences);
    return h(
      "details.moves",
      { open },
      h("summary", name),
      unarmed &&
        now.some(({ kind }) => kind !== "choose") &&
        h("p.note", _("No weapon to attack with. Add one to the sheet: Sheets, then Edit.")),
      h(
        "div.buttons",
        now.map((one) => [opens(one) && numberField(one.number), move(one)]),
      ),
      preferences,
    );
  }

  /** For the GM: reinforcements, and those who flee. */
  function roster({ sides }, characters, copies) {
    const change = (label, ...rest) =>
      button(
        label,
        attempt(() => table.play([words.fight, ...rest].join(" "))),
      );
    const joining = characters.filter(({ name, owner }) => !(owner ? sides.flat() : copies).includes(name));
    const camp = (members) =>
      h(
        "div.stack",
        members.map((name) => change(_("Remove {name}", { name }), words["fight remove"], `"${name}"`)),
        members.length > 0 &&
          joining.map(({ name, word }) =>
            change(_("Add {name}", { name }), words.add, word, words.with, `"${members[0]}"`),
          ),
      );
    return h("details", h("summary", _("Add or remove fighters")), h("div.roster", sides.map(camp)));
  }

  function tracker({ fight, fighters, moves, options: declared, unarmed, copies }, characters) {
    const names = [...new Set(moves.map((one) => one.fighter))].filter(Boolean);
    const of = (name) => moves.filter((one) => one.fighter === name);
    const first = moves.find(({ kind, fighter }) => fighter && kind !== "standing")?.fighter;
    const apart = moves.map(({ number }) => number?.word);
    if (moves.some(({ kind }) => kind === "attack")) offerOptions(declared.filter(({ word }) => !apart.includes(word)));
    options.hidden = !moves.some(({ kind }) => kind === "attack");
    // Once everyone has acted, the GM's next step is what the table waits for.
    const due = (one) => one.kind === "next" && !fight.to_act.length;
    const side = (members) =>
      h(
        "ul",
        members.map((name) => fighter(name, fighters[name], fight.to_act)),
      );
    return h(
      "div.stack",
      h("h2", fight.title),
      !fight.over &&
        fight.to_act.length > 0 &&
        h("p.whose", { role: "status" }, _("To act: {names}", { names: fight.to_act.join(", ") })),
      h("div.camps", side(fight.sides[0]), h("span", words.against), side(fight.sides[1])),
      warnings(fight.notes),
      of(null).filter(due).map(move),
      names.map((name) => movesOf(name, of(name), name === first && !moves.some(due), unarmed.includes(name))),
      (first || moves.some(due)) && extras,
      table.state.gm && roster(fight, characters, copies),
      h(
        "div.buttons",
        of(null)
          .filter((one) => !due(one))
          .map(move),
      ),
    );
  }

  function starter(characters) {
    if (characters.length < 2)
      return h("p.note", _("A fight needs two characters or more. Make or import them under Sheets."));
    const picker = sidesPicker(characters);
    const problem = h("p.problem", { role: "alert" });
    const start = () => {
      if (!picker.read()) throw new Refusal(422, { message: _("Put someone on each side.") });
      return table.play(`${words.fight} ${words.start} ${picker.read()}`);
    };
    return h(
      "form.stack",
      { onsubmit: attempt(start, problem) },
      picker.element,
      problem,
      h("button.primary.floating", _("Start the fight")),
    );
  }

  const show = onChange(({ fight, gm, characters }) => {
    const waiting = h("p.note", _("When the GM starts a fight, your moves will be here."));
    badges.clear();
    fill(
      panel,
      fight
        ? tracker(fight, characters)
        : h("div.stack", h("h2", _("No fight for now")), gm ? starter(characters) : waiting),
    );
    showChances();
    $('#tabs [data-tab="fight"]').classList.toggle(
      "calling",
      Boolean(fight?.moves.some(({ kind, fighter }) => fighter && kind !== "standing")),
    );
  });
  table.watch(({ fight, gm, characters }) =>
    show({ fight, gm, characters: characters.map(({ name, word, owner }) => ({ name, word, owner })) }),
  );
}
