// What the server wrote into the page: messages, the games' forms, and the words of lines.

/** @type {{messages: Record<string, string[]>, words: Record<string, string>, [key: string]: any}} */
export const given = JSON.parse(document.getElementById("given")?.textContent ?? "{}");

export const { words } = given;
export const language = document.documentElement.lang;

/**
 * A message in the page's language. As in Python, `english` must be a literal, for the catalogue to list it.
 * @param {string} english
 * @param {Record<string, unknown>} values
 */
export const _ = (english, values = {}) =>
  (given.messages[english]?.[0] ?? english).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** A chance for people: never 0% or 100% unless it is. @param {number} chance */
export function percent(chance) {
  const format = (/** @type {number} */ value) => value.toLocaleString(language, { style: "percent" });
  if (chance > 0 && chance < 0.005) return `<${format(0.01)}`;
  if (chance < 1 && chance >= 0.995) return `>${format(0.99)}`;
  return format(chance);
}

/** The server's "5/8" as a number. Its terms may be too long for one. @param {string} text */
export function fraction(text) {
  const [above, below = "1"] = text.split("/");
  const share = Number((BigInt(above) * 10n ** 12n) / BigInt(below)) / 1e12;
  return share || (above === "0" ? 0 : Number.MIN_VALUE);
}

/** French leaves a space inside its quotes and before some marks, where a row must not end. @param {string} text */
export const unbroken = (text) => (language === "fr" ? text.replace(/(«) | (?=[»:;?!%])/g, "$1\u00a0") : text);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

/** A line from those of its parts that are there. @param {...(string | number | false | null | undefined)} parts */
export const line = (...parts) => parts.filter((part) => part || part === 0).join(" ");
