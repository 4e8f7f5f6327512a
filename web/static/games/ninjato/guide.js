// The pieces with their drawings, under the rules.

import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { skillOf, TREASURES } from "./cards.js";
import { SkillSign, Treasure } from "./pieces.js";

export function CardGuide() {
  const { edition } = useTable();
  const skills = Object.keys(edition.skills).map((id) => skillOf(id, edition));
  const oneOfEach = new Map(skills.map((skill) => [skill.effect, skill]));
  return html`
    <h3>Treasures</h3>
    <div class="hoard">${TREASURES.map((kind) => html`<${Treasure} kind=${kind} />`)}</div>
    <h3>Skills</h3>
    <ul class="guide">
      ${[...oneOfEach.values()].map(
        (skill) =>
          html`<li><${SkillSign} skill=${skill} /><span><b>${skill.name}</b> ${skill.does}</span></li>`,
      )}
    </ul>
  `;
}
