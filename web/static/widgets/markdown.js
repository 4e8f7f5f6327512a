// Markdown as elements. Only the parser's tokens are used, so no text ever becomes markup.

import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Loaded } from "./page.js";

const PLAIN_TAGS = { paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", del: "del" };
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/** `&amp;` and its like stand for a character. Only the reference itself is ever parsed. */
const decoded = (text) =>
  text.replace(/&#?\w+;/g, (reference) => {
    const field = document.createElement("textarea");
    field.innerHTML = reference;
    return field.value;
  });

const inside = (token) => token.tokens?.map(element) ?? token.text;

function table({ header, rows }) {
  return html`
    <table>
      <thead><tr>${header.map((cell) => html`<th scope="col">${inside(cell)}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${inside(cell)}</td>`)}</tr>`)}</tbody>
    </table>
  `;
}

function element(token) {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "heading":
      // A page has its h1, and a dialog or panel its h2.
      return html`<${`h${Math.min(Math.max(token.depth + 1, 3), 6)}`}>${inside(token)}<//>`;
    case "list": {
      const items = token.items.map((item) => html`<li>${inside(item)}</li>`);
      return token.ordered ? html`<ol start=${token.start}>${items}</ol>` : html`<ul>${items}</ul>`;
    }
    case "table":
      return table(token);
    case "code":
      return html`<pre><code>${token.text}</code></pre>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "text":
      return token.tokens?.map(element) ?? decoded(token.text);
    case "br":
    case "hr":
      return html`<${token.type} />`;
    case "link":
      if (!SAFE_LINK.test(token.href)) return inside(token);
      return html`<a href=${decoded(token.href)} target="_blank" rel="noopener noreferrer">${inside(token)}</a>`;
    default:
      // HTML is shown as it was typed, and an image as its description.
      return token.type in PLAIN_TAGS ? html`<${PLAIN_TAGS[token.type]}>${inside(token)}<//>` : inside(token);
  }
}

/** The parser is large, so it is fetched when it is first needed. */
export function Markdown({ text }) {
  const parser = useLoad(() => import("../vendor/marked.js"), []);
  return html`
    <${Loaded} from=${parser}>
      ${({ lexer }) => html`<div class="prose markdown">${lexer(text).map(element)}</div>`}
    <//>
  `;
}
