// Each phase as the player meets it: a question, the cells that answer it, and any buttons.

import { html } from "../../html.js";
import { sharedPick } from "../../match/context.js";
import { latestNews } from "../../match/prompt.js";
import { Button } from "../../widgets/button.js";
import { secondThought } from "../hopeless.js";
import { fieldCard } from "./cards.js";

const WORDS = {
  shift: {
    ask: "Slide a card into the gap",
    help: "Your first slide of two. Kitty rides along if she is on the card.",
    verb: "Slide",
  },
  shift_again: {
    ask: "Slide a second card",
    help: "If it is face down, it turns over and acts. Then Kitty walks.",
    verb: "Slide",
  },
  extra_shift: {
    ask: "Slide one more card?",
    help: "This one will not turn over.",
    verb: "Slide",
    pass: "No more",
  },
  peek: {
    ask: "Peek at a card",
    help: "It stays face down, but the team will know what it is.",
    verb: "Peek at",
  },
  lure: {
    ask: "Lure Kitty one step?",
    help: "She still takes her own step afterwards.",
    verb: "Move Kitty to",
    pass: "Leave her",
  },
  tunnel: {
    ask: "Send Kitty through the tunnel?",
    help: "She may come up at any other open tunnel.",
    verb: "Move Kitty to",
    pass: "Stay here",
  },
};

function layOut({ act }, draft, setDraft) {
  if (!draft) {
    return {
      ask: "Choose a cell to leave empty",
      help: "Cards will slide into this gap. The Ninja is one of the other eleven.",
      cell: (gap) => ({ verb: "Leave the gap at", onPick: () => setDraft({ gap }) }),
    };
  }
  const { gap } = draft;
  return {
    ask: "Now place Kitty",
    help: "She walks one step each turn, by herself.",
    controls: html`<${Button} onClick=${() => setDraft(null)}>Move the gap<//>`,
    gap,
    cell: (kitty) =>
      kitty !== gap && { verb: "Put Kitty on", onPick: () => act({ type: "lay_out", gap, kitty }) },
  };
}

/** Why a pounce is sure to miss, if it is. */
function sureMiss({ grid, kitty }, edition) {
  const under = grid[kitty];
  if (under?.card === "ninja") return null;
  if (!under) return "She is in the gap";
  if (under.card) return `She is on ${fieldCard(under.card, edition).name}`;
  return grid.some((entry) => entry?.card === "ninja") ? "The Ninja is under another card" : null;
}

function pounce({ state, edition, legal, act }, draft, setDraft) {
  const mayWait = legal.some((action) => action.type === "pass");
  const found = state.grid[state.kitty]?.card === "ninja";
  const miss = sureMiss(state, edition);
  const leap = () => act({ type: "pounce" });
  let help = "Nobody knows what is under her. A pounce on anything but the Ninja is an escape.";
  if (found) help = "She is right on top of the Ninja.";
  else if (miss) help = `${miss}, so a pounce lets the Ninja escape.`;
  if (draft) {
    const onCancel = () => setDraft(null);
    return secondThought({ ask: "That pounce will miss", help, verb: "Pounce", onInsist: leap, onCancel });
  }
  const hopeless = miss && mayWait;
  return {
    ask: mayWait ? "Pounce, or keep hunting?" : "Last turn: Kitty must pounce",
    help,
    controls: html`
      ${
        mayWait &&
        html`<${Button} kind=${!found && "primary"} onClick=${() => act({ type: "pass" })}>Keep hunting<//>`
      }
      <${Button}
        kind=${hopeless ? "hopeless" : (found || !mayWait) && "primary"}
        onClick=${hopeless ? () => setDraft({ pounce: true }) : leap}
      >
        Pounce
      <//>
    `,
  };
}

function chooseCell({ state, legal, act }) {
  const { ask, help, verb, pass } = WORDS[state.phase];
  return {
    ask,
    help,
    controls: pass && html`<${Button} onClick=${() => act({ type: "pass" })}>${pass}<//>`,
    cell(cell) {
      const action = legal.find((candidate) => candidate.cell === cell);
      return action && { verb, slides: action.type === "shift", onPick: () => act(action) };
    },
  };
}

/** Actions that are shown rather than asked for. */
function pointing({ state, pointAt }) {
  function pickAt(cell, { action, mark, onPick }) {
    const target = { lay_out: action.kitty, pounce: state.kitty }[action.type] ?? action.cell;
    const verb = mark === "played" ? "The move played is at" : "The best move is at";
    return cell === target && { verb, slides: action.type === "shift", mark, onPick };
  }
  return {
    gap: pointAt[0].action.gap,
    cell: (cell) => sharedPick(pointAt.map((each) => pickAt(cell, each))),
  };
}

export function decision(table, draft, setDraft) {
  const { state, prompt, events, legal } = table;
  if (table.pointAt) return pointing(table);
  if (!legal.length) return { ask: prompt, help: latestNews(events) };
  if (state.phase === "lay_out") return layOut(table, draft, setDraft);
  return state.phase === "pounce" ? pounce(table, draft, setDraft) : chooseCell(table);
}
