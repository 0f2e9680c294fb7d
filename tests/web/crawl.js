// The page's side of crawl.py, loaded before the page's own scripts.
// The page's clock is ours, and stands still while a request is out: a slow machine changes nothing that is seen.

(() => {
  const real = { setTimeout, clearTimeout, fetch, createObjectURL: URL.createObjectURL };
  const native = (name, ...given) => real[name].call(window, ...given);
  const [DRAWING, BRIEF] = [50, 1000]; // ms: shorter timers are Preact's and axe's, and longer ones never ring
  const BOUNCES = [120, 230]; // ms between taps: before a lost answer is asked for again, then after it has come
  const timers = new Map();
  let [now, lastTimer, pending, stirred, wanted, heard] = [0, 1e9, 0, 0, 0, 0];
  let [acts, files, refused, pretend] = [[], [], false, null];

  window.setTimeout = (ring, delay = 0) => {
    if (delay <= DRAWING) return native("setTimeout", ring, delay);
    if (delay <= BRIEF) timers.set(lastTimer + 1, { ring, at: now + delay });
    return ++lastTimer;
  };
  window.clearTimeout = (id) => timers.delete(id) || native("clearTimeout", id);
  window.setInterval = () => 0;
  window.print = () => {};
  // A dialog tells that it has closed only at the next real frame.
  HTMLDialogElement.prototype.close = function () {
    this.dispatchEvent(new Event("close"));
  };
  URL.createObjectURL = (blob) => files.push(blob) && real.createObjectURL(blob);
  navigation.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());

  function followed(answer) {
    const decoder = new TextDecoder();
    const transform = (chunk, out) => {
      for (const [, id] of decoder.decode(chunk).matchAll(/^id: (\d+)$/gm)) heard = Number(id);
      stirred++;
      out.enqueue(chunk);
    };
    return new Response(answer.ok ? answer.body.pipeThrough(new TransformStream({ transform })) : answer.body, answer);
  }

  window.fetch = async (path, sending) => {
    if (path.endsWith("/events")) return followed(await native("fetch", path, sending));
    const key = sending.headers["Idempotency-Key"];
    if (pretend && path.endsWith("/lines")) {
      pretend.push(JSON.parse(sending.body).line);
      return Response.json({ id: heard, text: "", display: {} });
    }
    if (pretend?.scribbled && path.endsWith("/questions")) return new Promise(() => {});
    const act = sending.method !== "GET" && !/^\/ui|\/(links|claims|export|stop)$/.test(path);
    if (act && !(key && acts.some((one) => one.key === key))) acts.push({ what: `${sending.method} ${path}`, key });
    pending++;
    try {
      const answer = await native("fetch", path, sending);
      const text = await answer.clone().text();
      if (answer.ok && /^\/ui\/tables\/[^/]+$/.test(path)) wanted = JSON.parse(text).last;
      if (answer.ok && path.includes("/log?")) heard = Math.max(heard, JSON.parse(text).entries.at(-1).id);
      refused ||= act && !answer.ok;
      const read = answer.json.bind(answer);
      return Object.assign(answer, { json: () => awaited(read()), blob: async () => new Blob([text]) });
    } finally {
      pending--;
      stirred++;
    }
  };

  function awaited(promise) {
    pending++;
    return promise.finally(() => [pending--, stirred++]);
  }
  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = function () {
    return awaited(arrayBuffer.call(this));
  };

  const turn = (ms = 0) => new Promise((go) => native("setTimeout", go, ms));
  // Preact runs its effects after a frame, and waiting for real ones would take most of the test's time.
  const frames = new Map();
  window.requestAnimationFrame = (draw) => frames.set(++lastTimer, draw) && lastTimer;
  window.cancelAnimationFrame = (id) => frames.delete(id);

  /** Until nothing more happens by itself. */
  async function quiet() {
    const end = performance.now() + 90_000;
    for (let before = -1; before !== stirred || frames.size; ) {
      before = stirred;
      while (pending || (heard < wanted && document.querySelector("#log"))) {
        if (performance.now() > end) throw new Error(`${pending} requests are out; entry ${heard} of ${wanted}`);
        await turn(5);
      }
      for (const [id, draw] of [...frames]) if (frames.delete(id)) [draw(), stirred++];
      await turn();
      await turn();
      if (pending) stirred++;
    }
  }

  /** Let that much of the page's time pass, or all that it takes. */
  async function rest(ms = Infinity) {
    const end = now + ms;
    for (;;) {
      await quiet();
      const next = Math.min(...[...timers.values()].map(({ at }) => at));
      if (next > end || !timers.size) break;
      now = next;
      for (const [id, { at, ring }] of [...timers]) if (at <= now && timers.delete(id)) ring();
    }
    if (end < Infinity) now = end;
  }

  const dialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);
  const panel = () => document.getElementById(document.querySelector("main")?.dataset.view) ?? document.querySelector("main");
  const roots = () => (dialog() ? [dialog()] : [panel(), ...document.querySelectorAll("#notices")]);
  const all = (selector, within = roots()) =>
    within.flatMap((root) => [...root.querySelectorAll(selector)]).filter((one) => one.checkVisibility() && !one.closest("[inert]"));
  const formOf = (one) => one.closest("form, .moves:not(.moves *), .offers");
  const optionsOf = (one) => [...(formOf(one)?.querySelectorAll("[data-key], [inputmode=decimal]") ?? [])];
  const nameOf = (one) => (one.ariaLabel ?? one.labels?.[0]?.textContent ?? one.textContent).trim();
  const acting = (one) => one.type === "submit" || one.matches(".move, .choice");

  /** Controls that look alike and stand in a like place share their code. Each game has its own options, though. */
  function kindOf(one) {
    const control = one.closest("select") ?? one;
    if (control.closest(".stepper")) return "stepper";
    const named = control === one && !one.closest("li, .chips, .trait, .move, .opener, .roster, .add, .plain");
    return [
      control.closest("dialog")?.querySelector("header + *")?.classList[0],
      control.parentElement.closest("dialog, [id]:not([id^=P])")?.id,
      control.parentElement.className,
      control.className,
      control.querySelector("use")?.href.baseVal,
      named ? nameOf(one.querySelector("strong") ?? one) : "",
      control.matches(".what") ? one.parentElement.label : "",
      acting(one) && optionsOf(one).length ? [crawl.game, optionsOf(one)[0].dataset.key] : "",
    ].join("|");
  }

  /** The first of each kind: of buttons, and of the items of a menu that is no option of a form. */
  function controls() {
    for (const section of all("details")) section.open = true;
    const items = all("select:enabled")
      .filter((menu) => menu.matches(".what") || !formOf(menu))
      .flatMap((menu) => [...menu.options].filter((item) => !item.selected && !item.disabled && item.value));
    const buttons = all("button:enabled").filter((one) => !one.closest("#toast, .linebox"));
    return new Map([...Map.groupBy([...buttons, ...items], kindOf)].map(([kind, [first]]) => [kind, first]));
  }

  function put(box, value) {
    box.value = value;
    for (const event of ["input", "change"]) box.dispatchEvent(new Event(event, { bubbles: true }));
  }
  const click = (one) => one?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  const boxes = () => all("input:enabled:not([type], [readonly]), textarea:enabled");
  const stored = () => JSON.stringify(Object.values(localStorage).map((text) => JSON.parse(text)));
  let filled = 0;

  /** Type words in each empty box that asks for some. Gives those that the browser did not store. */
  async function fill(text) {
    const lost = [];
    for (const box of all(".stepper input:invalid")) [click(box.nextElementSibling), await rest(0)];
    for (const box of boxes().filter((one) => !one.matches(".line, [data-key], [inputmode], [list], .stepper *, .value *"))) {
      if (box.value || !box.isConnected) continue;
      const typed = `${text} ${++filled}`;
      put(box, typed);
      await rest(0);
      if (!stored().includes(JSON.stringify(typed).slice(1, -1))) lost.push(nameOf(box));
    }
    await rest();
    return lost;
  }

  window.crawl = {
    async hear(last) {
      wanted = Math.max(wanted, last);
      await rest();
    },

    /** Show that tab, unfolded and filled in. */
    async look(tab, text) {
      document.querySelector(`[data-tab=${tab}]`)?.click();
      await rest();
      controls();
      const lost = text ? await fill(text) : [];
      const found = [...controls()].map(([kind, one]) => ({
        kind,
        label: nameOf(one).slice(0, 60),
        acting: acting(one),
        optioned: acting(one) && optionsOf(one).length > 0,
        leaves: one.matches("[aria-label=Close], :has([href='#i-back']), #stop *") || /^(Cancel|Back|Later|No, )/.test(nameOf(one)),
      }));
      const said = all("p, small, label, h2, h3, li > span").filter((one) => !one.closest(".source, .aside, .go"));
      return {
        lost,
        controls: found,
        dialog: dialog()?.ariaLabel,
        question: dialog()?.matches("#page > *"),
        texts: [...said.map((one) => one.innerText), ...boxes().map((one) => one.placeholder)],
        // An option that has no buttons, no menu and no example of its own.
        bare: all("input[data-key]:not([type], [list], .stepper *)").map((one) => [one.dataset.key, one.placeholder]),
        wide: [document.body, ...roots()].some((one) => one.scrollWidth > one.clientWidth),
      };
    },

    /** What another seat's move must leave alone. */
    held(focus) {
      if (focus) (boxes().at(-1) ?? all("button:enabled").findLast((one) => !one.closest("#log, #toast")))?.focus();
      const open = all("details[open]").filter((one) => !one.closest("#toast")).length;
      const active = document.activeElement;
      return [dialog()?.ariaLabel, boxes().map((one) => one.value), open, active.tagName, active.className];
    },

    /** A finger that bounces, wherever the first tap did something. */
    async tap(kind, file) {
      const one = controls().get(kind);
      const before = dialog();
      [acts, files, refused] = [[], [], false];
      one.scrollIntoView({ block: "center" });
      const { x, y, width, height } = one.getBoundingClientRect();
      const counts = one.closest(".counter"); // three quick taps on a minus mean three points
      if (one.matches("option")) put(one.closest("select"), one.value);
      else if (one.matches(":has(+ [type=file])")) {
        const picked = new DataTransfer();
        picked.items.add(new File([file], "file.toml"));
        one.nextElementSibling.files = picked.files;
        one.nextElementSibling.dispatchEvent(new Event("change"));
      } else click(one);
      await rest(0);
      let bounced = 0;
      for (const gap of acts.length + files.length && width && !counts ? BOUNCES : []) {
        await rest(gap);
        const done = acts.length + files.length;
        const under = document.elementFromPoint(x + width / 2, y + height / 2)?.closest("button");
        if (under?.matches("[aria-disabled]") || under === one) click(under);
        await rest(0);
        bounced += acts.length + files.length - done;
      }
      await rest();
      const problems = all(`${refused ? "" : "#toast "}.problem:not(:empty)`, [document]).map((one) => one.innerText);
      const silent = document.body.innerText.includes("does not answer");
      click(document.querySelector("#toast > button"));
      await rest();
      return {
        acts,
        bounced,
        problems,
        files: await Promise.all(files.map((blob) => blob.text())),
        asked: Boolean(before),
        stuck: silent || (dialog() === before && all("button[aria-busy=true]").length > 0),
        undo: Boolean(document.querySelector("#undo")),
      };
    },

    /** Tap, with the line kept from the server and taken as played. With `scribble`, after setting every option. */
    async rehearse(kind, scribble) {
      const form = formOf(controls().get(kind));
      pretend = Object.assign([], { scribbled: scribble });
      let kept = [];
      if (scribble) {
        for (const more of all(".more[aria-pressed=false]", [form])) click(more);
        await rest();
        for (const row of all(".chips", [form])) [click(all("[aria-pressed=false]", [row])[0]), await rest()];
        for (const box of all("[data-key], [inputmode=decimal]", [form])) {
          if (box.type === "checkbox") click(box);
          else put(box, box.options ? [...box.options].findLast((item) => !item.selected).value : "2");
          await rest(0);
        }
        await rest();
        pretend.length = 0;
      }
      click(controls().get(kind) ?? all("button:enabled", [form]).findLast(acting));
      await rest();
      if (form.isConnected) {
        const values = all(".field:has(.kept), .field:has([aria-required])", [form]).map(
          (field) => `${field.innerText} ${field.querySelector("[data-key]").value}`,
        );
        kept = [...values, ...all(".chips.kept", [form]).map((one) => one.innerText)];
      }
      const [line] = pretend;
      pretend = null;
      return { line, kept: kept.join(" ") };
    },

    drafts: () => ({ ...localStorage }),

    async restore(drafts) {
      const { keptCell } = await import("/static/app/core/cell.js");
      for (const key of new Set([...Object.keys(localStorage), ...Object.keys(drafts)]))
        if (key.startsWith("paravent:draft") && localStorage[key] !== drafts[key])
          keptCell(key.slice("paravent:".length)).set(key in drafts ? JSON.parse(drafts[key]) : undefined);
      await rest();
    },

    async leave(agreeing) {
      if (agreeing) click(dialog().querySelector(".primary"));
      else dialog().close();
      await rest();
    },

    /** The part of the page to check. */
    roots,
  };
})();
