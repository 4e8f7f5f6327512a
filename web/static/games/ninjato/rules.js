import { html } from "../../html.js";
import { Art } from "../../widgets/art.js";
import { titled } from "../../words.js";
import { RUMORS, SKILLS, TREASURES } from "./cards.js";
import { SkillSign, Treasure } from "./pieces.js";

const TURN = [
  [
    "dojo",
    "Dojo",
    "Take two cards, or up to four if your hand is nearly empty. The last ninja to come here starts the next round.",
  ],
  ["strength", "Raid a house", "Fight its guards for treasure, by strength or by stealth."],
  [
    "sensei",
    "Sensei",
    "Pay the card shown for a skill, which works once a round. A skill of a style that you know is free.",
  ],
  ["palace", "Palace", "Bribe an envoy. You gain the treasures' worth in honor, and influence with a clan."],
  ["pavilion", "Pavilion", "Spread a rumor. You gain the treasures' worth in honor, and more at the end."],
];

const RAID = [
  "Choose an approach. By strength your total must be over the guard's value, and by stealth under it.",
  "Play one card. Each extra 3 moves the total by 1 in your favor, and skills may help.",
  "Each guard that you beat gives up the cheapest treasure. Then leave, or call banzai and face another. If you lose, you keep only one treasure.",
  "A guard with an alarm adds a treasure and turns the best one red. Red treasures come last and have elite guards, which are worth honor.",
  "Empty a house, and you give it to another clan.",
];

const PARAGRAPHS = {
  aim: "Win the most honor in seven rounds. Each round you place three shuriken, one a turn, and no place is ever blocked.",
  cost: "Gold stands for any treasure. In a cost, ? is any treasure, and all the = must be of one kind.",
  clans:
    "After rounds 3, 5 and 7, whoever has most envoys of a clan takes either the honor on that clan's houses or a free rumor. Second place gets the other. The oldest envoy breaks a tie.",
  end: "Add 1 for each treasure, the honor on your elites, and your rumors. One, two or three rumors of a kind score 1, 2 or 4 for each thing that they count. Dishonor scores 6 a card if only you hold it, 4 if two do, and otherwise 2.",
};

const entry = (picture, name, text) => html`<li>${picture}<span><b>${name}</b> ${text}</span></li>`;

export function Rules() {
  return html`
    <div class="prose">
      <p>${PARAGRAPHS.aim}</p>
      <ul class="guide">${TURN.map(([art, name, text]) => entry(html`<${Art} name=${art} />`, name, text))}</ul>
      <h3>A raid</h3>
      <ol>${RAID.map((step) => html`<li>${step}</li>`)}</ol>
      <h3>Treasure</h3>
      <div class="hoard">${TREASURES.map((kind) => html`<${Treasure} kind=${kind} />`)}</div>
      <p>${PARAGRAPHS.cost}</p>
      <h3>The clans</h3>
      <p>${PARAGRAPHS.clans}</p>
      <h3>The end</h3>
      <p>${PARAGRAPHS.end}</p>
      <ul class="guide">
        ${Object.entries(RUMORS).map(([kind, text]) =>
          entry(html`<${Art} name=${kind} />`, titled(kind), text),
        )}
      </ul>
      <h3>Skills</h3>
      <ul class="guide">
        ${Object.values(SKILLS).map((skill) =>
          entry(html`<${SkillSign} skill=${skill} />`, skill.name, skill.text),
        )}
      </ul>
    </div>
  `;
}
