// From the log's entries to its cards, and the kinds of card.

/** @import {View} from "../core/preact.js" */
/** @import {Entry} from "../core/types.d.ts" */

/**
 * @typedef {object} Card
 * @property {Entry[]} entries the first gives it its place
 * @property {Entry} shown the one that tells how it stands
 */

/**
 * @typedef {object} CardKind
 * @property {(entry: Entry, card: Card) => boolean} [gathers] whether this entry goes on that earlier card
 * @property {(entries: Entry[]) => Entry | undefined} [shows] the card's `shown`, if it is not the last
 * @property {(card: Card) => boolean} [draws] whether `Body` draws this card, in place of its `display`
 * @property {(props: {card: Card}) => View} [Body]
 */

const SPELL = 30 * 60_000; // ms, as in table/folding.py

/** It tells this seat only that something changed. @param {Entry} entry */
export const mute = (entry) => entry.kind === "change" && entry.line === null && !entry.fighters;

/** Another folder adds its own kind to this list. @type {CardKind[]} */
export const cardKinds = [
  {
    // A choice makes the same roll again, so it replaces what the card said.
    gathers: (entry, { entries }) =>
      entry.kind === "choice" &&
      !entry.fighters &&
      entries.some(({ id, undone }) => id === entry.answers && undone === entry.undone),
  },
  {
    gathers: (entry, { entries: [first] }) =>
      mute(entry) &&
      mute(first) &&
      entry.text === first.text &&
      entry.undone === first.undone &&
      Date.parse(entry.at) - Date.parse(first.at) < SPELL,
  },
];

/** @param {Entry[]} entries @returns {Card[]} */
export function cardsOf(entries) {
  /** @type {Card[]} */
  const cards = [];
  for (const entry of entries) {
    const card = cards.findLast((one) => cardKinds.some(({ gathers }) => gathers?.(entry, one)));
    if (card) {
      card.entries.push(entry);
      card.shown = cardKinds.map(({ shows }) => shows?.(card.entries)).find(Boolean) ?? entry;
    } else cards.push({ entries: [entry], shown: entry });
  }
  return cards;
}

/** @param {Entry[]} entries @param {number} id */
export const cardOf = (entries, id) => cardsOf(entries).find((card) => card.entries.some((one) => one.id === id));
