// Talk at a table: a panel in the waiting room, and a drawer beside the board.

import { blocksChanged } from "../client/blocks.js";
import { chatMarks } from "../client/chat.js";
import { session } from "../client/http.js";
import { hasEnded } from "../client/matches.js";
import { useInterval, useStore } from "../hooks.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../html.js";
import { SeatMark } from "../match/seat.js";
import { Button } from "../widgets/button.js";
import { Panel } from "../widgets/page.js";
import { Refusal } from "../widgets/refusal.js";
import { showToast } from "../widgets/toast.js";
import { PersonButton } from "./person.js";

// An ended match has no stream.
const ENDED_POLL_MS = 4000;
const LONGEST = 500;

const REFUSALS = {
  rate_limited: "You are writing too fast. Wait a moment, and send it again.",
  quota_exceeded: "You have said as much as one table allows.",
};

const timeOfDay = (at) => new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });

/** Keeps the messages fresh, and while they are `onShow` counts them as read. */
function useChat(chat, match, onShow) {
  const messages = useStore(chat.messages);
  const { read = 0, muted = false } = useStore(chatMarks)[chat.matchId] ?? {};
  const me = session.get()?.account.id;
  useEffect(() => void chat.load(), [chat, useStore(blocksChanged)]);
  useInterval(
    () => document.hidden || !navigator.onLine || chat.load(),
    hasEnded(match) ? ENDED_POLL_MS : null,
  );

  const unread = muted ? [] : messages.filter(({ account_id: id, at }) => id !== me && Date.parse(at) > read);
  useEffect(() => {
    if (onShow && unread.length) chat.mark({ read: Date.parse(unread.at(-1).at) });
  }, [onShow, unread.length]);
  return { messages, muted, unread: unread.length };
}

function Message({ message, match }) {
  const seat = match.seats.findIndex((each) => each.account_id === message.account_id);
  return html`
    <div class="message">
      <div>
        <span class="seat-label">
          ${seat >= 0 && html`<${SeatMark} seat=${seat} />`}<b>${message.name}</b>
          <time datetime=${message.at}>${timeOfDay(message.at)}</time>
        </span>
        <p dir="auto">${message.text}</p>
      </div>
      <${PersonButton} id=${message.account_id} name=${message.name} message=${message} />
    </div>
  `;
}

/** It follows its end unless the reader scrolls back. */
function Messages({ messages, match }) {
  const box = useRef();
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) box.current.scrollTop = box.current.scrollHeight;
  }, [messages.length]);

  function scrolled({ target }) {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
  }

  return html`
    <div class="messages" role="log" aria-label="Messages" tabindex="0" ref=${box} onScroll=${scrolled}>
      ${messages.map((message) => html`<${Message} key=${message.id} message=${message} match=${match} />`)}
      ${!messages.length && html`<p class="empty">Only those with a seat can read what is said here.</p>`}
    </div>
  `;
}

function Composer({ chat }) {
  const input = useRef();
  const sending = useRef(Promise.resolve());
  const [problem, setProblem] = useState(null);

  // The field is free at once for the next message, and gets back what could not be sent.
  function send(event) {
    event.preventDefault();
    const field = input.current;
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    setProblem(null);
    sending.current = sending.current
      .then(() => chat.say(text))
      .catch((refusal) => {
        if (!field.isConnected) showToast(`Your message was not sent: ${text}`, 12_000);
        field.value = `${text} ${field.value}`.trim();
        setProblem(refusal);
      });
  }

  return html`
    <${Refusal} problem=${REFUSALS[problem?.code] ? new Error(REFUSALS[problem.code]) : problem} />
    <form class="composer field" onSubmit=${send}>
      <input
        ref=${input}
        aria-label="Message"
        placeholder="Say something"
        maxlength=${LONGEST}
        autocomplete="off"
        enterkeyhint="send"
      />
      <${Button} type="submit" kind="primary">Send<//>
    </form>
  `;
}

function Talk({ chat, match, messages, muted }) {
  if (muted) return html`<p class="empty">This table is muted. The others are not told.</p>`;
  return html`<${Messages} messages=${messages} match=${match} /><${Composer} chat=${chat} />`;
}

function MuteButton({ chat, muted }) {
  return html`<${Button} kind="quiet" onClick=${() => chat.mark({ muted: !muted })}>${muted ? "Unmute" : "Mute"}<//>`;
}

export function ChatPanel({ chat, match }) {
  const heard = useChat(chat, match, true);
  return html`
    <${Panel} title="Chat" action=${html`<${MuteButton} chat=${chat} muted=${heard.muted} />`}>
      <${Talk} chat=${chat} match=${match} ...${heard} />
    <//>
  `;
}

/** The drawer is no modal dialog, so the board can be played while it is open. */
export function ChatTool({ chat, match }) {
  const [open, setOpen] = useState(false);
  const heard = useChat(chat, match, open);
  const tool = useRef();
  const drawer = useRef();
  useLayoutEffect(() => {
    // On a touch screen the keyboard would cover what one came to read.
    if (open && matchMedia("(pointer: fine)").matches) drawer.current.querySelector("input")?.focus();
  }, [open]);

  function close() {
    setOpen(false);
    tool.current.base.focus();
  }

  const escaped = ({ key, target }) => key === "Escape" && !target.closest("dialog") && close();
  return html`
    <${Button}
      ref=${tool}
      kind="tool"
      icon="chat"
      aria-expanded=${open}
      aria-label=${heard.unread ? `Chat, ${heard.unread} unread` : "Chat"}
      data-unread=${heard.unread ? Math.min(heard.unread, 99) : undefined}
      onClick=${() => setOpen(!open)}
    >
      Chat
    <//>
    ${
      open &&
      html`
        <section class="chat-drawer" aria-label="Chat" ref=${drawer} onKeyDown=${escaped}>
          <div class="dialog-head">
            <h2>Chat</h2>
            <div class="buttons">
              <${MuteButton} chat=${chat} muted=${heard.muted} />
              <${Button} kind="quiet" icon="close" aria-label="Close the chat" onClick=${close} />
            </div>
          </div>
          <${Talk} chat=${chat} match=${match} ...${heard} />
        </section>
      `
    }
  `;
}
