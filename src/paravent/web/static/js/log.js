// The log: a card for each result, the newest at the bottom.

import { charted, display, rated } from "./display.js";
import { $, button, fill, h, iconButton, onChange } from "./dom.js";
import { realDice } from "./fields.js";
import { _, language, words } from "./given.js";
import { announce, attempt, toast } from "./shell.js";

export const PAGE = 40;
const MOST_CARDS = 300;

const clock = new Intl.DateTimeFormat(navigator.language.startsWith(language) ? navigator.language : language, {
  timeStyle: "short",
});

/** Without what the page shows better elsewhere: a whole sheet or ruleset, and hints on what to type next. */
function shortened({ display: shown, hints = [], kind, characters, ruleset }) {
  const notes = shown.notes.filter((note) => !hints.includes(note));
  if (kind === "change" && ruleset) return { ...shown, body: ruleset.description, notes };
  return kind === "change" && characters
    ? { ...shown, title: "", body: notes.join("\n"), notes: [] }
    : { ...shown, notes };
}

export class Log {
  #cards = new Map(); // by id, in order: {entry, element, show}
  #state = null;
  #pinned = true; // the reader is at the bottom, and stays there as cards come

  /** `play(line)` is for the cards' buttons, and `read(after, limit)` fetches older entries. */
  constructor(element, play, read) {
    this.element = element;
    this.play = play;
    this.list = h("ol.cards");
    this.older = button(
      _("Earlier entries"),
      attempt(() => this.#readOlder(read)),
      { hidden: true },
    );
    element.append(this.older, this.list);
    let before = 0;
    element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = element;
      if (!clientHeight) return;
      // Cards may have come since the scroll: only the reader going up lets go of the bottom.
      this.#pinned = scrollHeight - scrollTop - clientHeight < 40 || (this.#pinned && scrollTop >= before);
      before = scrollTop;
    });
    const watcher = new ResizeObserver(() => this.#pinned && this.list.firstChild && this.toBottom());
    watcher.observe(element);
    watcher.observe(this.list);
  }

  toBottom() {
    this.#pinned = true;
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** An entry of the table's log. They come in order, from the stream. */
  add(entry, fresh = true) {
    for (const id of entry.undoes ?? []) {
      if (this.#cards.has(id)) this.#cards.get(id).entry.undone = true;
    }
    // The state may lag behind the stream: a choice that this entry answers is closed already.
    this.#state = { ...this.#state, waiting: this.#state.waiting.filter((offer) => offer.id !== entry.answers) };
    const card = this.#card(entry);
    this.#cards.set(entry.id, card);
    this.#append(card.element, entry, fresh);
    while (this.#pinned && this.#cards.size > MOST_CARDS) {
      const [id, { element }] = this.#cards.entries().next().value;
      element.remove();
      this.#cards.delete(id);
    }
    this.update(this.#state);
    // A step with no dice is in the tracker already, where a toast would only take the room of the moves.
    if (fresh && (entry.kind !== "change" || (entry.fighters && $("#fight").hidden))) this.#toast(entry);
  }

  /** An answer that is in no log: it is for this page alone. */
  aside(line, result, mark) {
    const help = [words.help, "help"].includes(line.trim().toLowerCase().split(" ")[0]);
    const close = iconButton("close", _("Close"), () => element.remove());
    const element = h(
      "li.card.aside",
      { "data-tone": result.display.tone },
      h("header", mark && h("span.badge", mark), close),
      result.figure
        ? h("div.answer.stack", charted(result, this.list.clientWidth - 30))
        : display(result.display, { help }),
    );
    this.#append(element, result, true);
    this.toBottom();
    if (element.offsetHeight > this.element.clientHeight) {
      this.#pinned = false; // a long answer is read from its top
      this.element.scrollTop = element.offsetTop - 16;
    }
  }

  /** Bring the buttons in line with the table's state. */
  update(state) {
    this.#state = state;
    const cards = [...this.#cards.values()];
    const own = ({ entry }) => entry.seat === state.seat;
    for (const card of cards) {
      const offers = this.#offers(card.entry);
      const { id, undone } = card.entry;
      card.show({ offers, undo: id === state.undo && !undone, own: own(card), undone });
    }
    this.older.hidden = !(cards[0]?.entry.id > 1);
    this.#asked(
      state.waiting.findLast((offer) => offer.chooser === state.seat && this.#cards.has(offer.id))?.id ?? null,
    );
  }

  #offers({ id }) {
    const { waiting, fight } = this.#state;
    return waiting
      .filter((offer) => offer.id === id)
      .map((offer) => ({ ...offer, rating: fight?.ratings[offer.line] }));
  }

  #asked = onChange((id) => {
    toast.release();
    if (id) this.#toast(this.#cards.get(id).entry);
  });

  /** On a phone, the log may be behind another tab. */
  #toast(entry) {
    if (this.element.clientHeight) return;
    const offers = this.#offers(entry);
    const card = this.#card(entry);
    const hold = !entry.outcome && offers.some((offer) => offer.chooser === this.#state.seat);
    card.show({ offers });
    card.element.classList.toggle("brief", !(offers.length || entry.fighters || entry.seat === this.#state.seat));
    toast(h("ol.cards", card.element), { hold, yields: true, lasts: Boolean(entry.fighters) && !$("#fight").hidden });
  }

  #append(element, result, fresh) {
    $(".welcome", this.element).hidden = true;
    element.classList.toggle("fresh", fresh);
    this.list.append(element);
    const { title, verdict } = result.display;
    if (fresh)
      announce([result.who, verdict ? `${title}. ${verdict}` : result.text.slice(0, 300)].filter(Boolean).join(", "));
  }

  async #readOlder(read) {
    const first = this.#cards.keys().next().value;
    const after = Math.max(0, first - 1 - PAGE);
    const cards = (await read(after, first - 1 - after)).map((entry) => [entry.id, this.#card(entry)]);
    const below = this.element.scrollHeight - this.element.scrollTop;
    this.#cards = new Map([...cards, ...this.#cards]);
    this.list.prepend(...cards.map(([, card]) => card.element));
    this.update(this.#state);
    this.element.scrollTop = this.element.scrollHeight - below;
  }

  #card(entry) {
    const [tools, choices] = [h("span.tools"), h("div.offers")];
    const element = h(
      `li.card.${entry.kind}.${entry.fighters ? "fighting" : ""}`,
      { "data-id": entry.id, "data-tone": entry.display.tone },
      h(
        "header",
        h("strong", entry.who ?? _("GM")),
        entry.secret && h("span.badge.secret", _("secret")),
        entry.typed && h("span.badge", _("real dice")),
        h("time", { datetime: entry.at, title: `#${entry.id}` }, clock.format(new Date(entry.at))),
        tools,
      ),
      h("div.said", display(shortened(entry))),
      choices,
    );
    const playing = (line) =>
      attempt(async () => {
        await this.play(line());
        if (document.activeElement === document.body) this.element.focus({ preventScroll: true }); // its button is gone
      });
    const show = onChange(({ offers, undo, own, undone }) => {
      element.classList.toggle("undone", Boolean(undone));
      element.classList.toggle("asking", offers.length > 0 && !entry.outcome);
      fill(
        tools,
        undone && h("span.badge", _("undone")),
        own &&
          entry.again &&
          iconButton(
            "again",
            _("Roll again"),
            playing(() => entry.again),
            { "data-key": "again" },
          ),
        undo &&
          iconButton(
            "undo",
            _("Undo"),
            playing(() => `${words.undo} ${words.id} ${entry.id}`),
          ),
      );
      // Whoever threw real dice may want to throw the next ones too.
      const dice =
        entry.typed &&
        entry.seat === this.#state.seat &&
        !entry.outcome &&
        offers.length > 0 &&
        realDice({ placeholder: _("Your real dice, if you throw them") });
      const choose = (offer) => playing(() => (dice ? `${offer.line} ${dice.written()}` : offer.line));
      fill(
        choices,
        dice?.input,
        offers.map((offer) =>
          button(rated(offer.help || offer.label, offer.rating), choose(offer), { class: "choice" }),
        ),
      );
    });
    return { entry, element, show };
  }
}
