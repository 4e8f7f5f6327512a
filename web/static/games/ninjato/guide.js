// The pieces with their drawings, under the rules.

import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { titled } from "../../words.js";
import { skillOf, TREASURES, WORTH } from "./cards.js";
import { SkillSign } from "./pieces.js";

const worthOf = (kind) =>
  kind === "gold" ? "Stands for any kind." : `Worth ${WORTH[kind]} honor when spent.`;

export function CardGuide() {
  const { edition } = useTable();
  const skills = Object.keys(edition.skills).map((id) => skillOf(id, edition));
  const oneOfEach = new Map(skills.map((skill) => [skill.effect, skill]));
  return html`
    <h3>Treasures</h3>
    <ul class="guide">
      ${TREASURES.map(
        (kind) => html`<li><${Art} name=${kind} /><span><b>${titled(kind)}</b> ${worthOf(kind)}</span></li>`,
      )}
    </ul>
    <h3>Skills</h3>
    <ul class="guide">
      ${[...oneOfEach.values()].map(
        (skill) =>
          html`<li><${SkillSign} skill=${skill} /><span><b>${skill.name}</b> ${skill.does}</span></li>`,
      )}
    </ul>
  `;
}
