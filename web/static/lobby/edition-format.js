// How an edition is written, told from the game's schema and its standard deck, so that it holds for any game.

import { download } from "../client/download.js";
import { STANDARD } from "../client/editions.js";
import { apiUrl, get } from "../client/http.js";
import { resolved } from "../games/plain/options.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Button } from "../widgets/button.js";
import { Loaded } from "../widgets/page.js";

const EXAMPLE_ENTRIES = 2;
const KINDS = { integer: "a whole number", number: "a number", string: "text", boolean: "true or false" };

const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const pair = ([key, value]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${toml(value)}`;

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  return isTable(value) ? `{ ${Object.entries(value).map(pair).join(", ")} }` : JSON.stringify(value);
}

/** The first entries of each table. */
function excerpt({ id, ...edition }) {
  const parts = Object.entries(edition);
  const tables = parts
    .filter(([, value]) => isTable(value))
    .map(([name, table]) => {
      const entries = Object.entries(table).map(pair);
      const rest = entries.length - EXAMPLE_ENTRIES;
      return [`[${name}]`, ...entries.slice(0, EXAMPLE_ENTRIES), ...(rest > 0 ? [`# and ${rest} more`] : [])];
    });
  const top = parts.filter(([, value]) => !isTable(value)).map(pair);
  return [top, ...tables].map((lines) => lines.join("\n")).join("\n\n");
}

const literals = (words) => words.map((word, index) => html`${index ? ", " : ""}<code>${word}</code>`);

function allowed(schema, root) {
  const { enum: choices, type, items, properties } = resolved(schema, root);
  if (choices) return html`one of ${literals(choices)}`;
  if (items) return html`a list, each ${allowed(items, root)}`;
  return properties ? html`a table of ${literals(Object.keys(properties))}` : (KINDS[type] ?? "a value");
}

function Entries({ table, schema, root }) {
  const entry = resolved(resolved(schema, root).additionalProperties || {}, root);
  if (!entry.properties) return null;
  const key = ([name, value]) => html`<li><code>${name}</code>: ${allowed(value, root)}</li>`;
  return html`
    <h3>Each entry of <code>${table}</code></h3>
    ${entry.description && html`<p>${entry.description}</p>`}
    <ul>${Object.entries(entry.properties).map(key)}</ul>
  `;
}

export function EditionFormat({ game }) {
  const read = (signal) => (path) => get(`/games/${game}${path}`, {}, { signal });
  const loading = useLoad((signal) => Promise.all(["", `/editions/${STANDARD}`].map(read(signal))), [game]);
  const format = ([{ schemas }, standard]) => html`
    <div class="prose edition-help">
      <p>
        ${"An edition is a file, in TOML or JSON, that lists the cards to play with, such as those of your own box. "}
        It chooses among the effects that the rules know. The quickest way is to change the standard deck.
      </p>
      <div class="buttons">
        <${Button} icon="download" onClick=${() => download(`${game}-edition.json`, standard, 2)}>
          Download the standard deck
        <//>
      </div>
      <h3>The standard deck in TOML, shortened</h3>
      <pre tabindex="0">${excerpt(standard)}</pre>
      ${Object.entries(resolved(schemas.edition).properties).map(
        ([table, schema]) => html`<${Entries} table=${table} schema=${schema} root=${schemas.edition} />`,
      )}
      <p>For programs, <a href=${apiUrl(`/games/${game}`)} target="_blank">the format is a JSON Schema</a> too.</p>
    </div>
  `;
  return html`<${Loaded} from=${loading}>${format}<//>`;
}
