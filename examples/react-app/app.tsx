// Signs in, and plays any game from its labels. index.html names the server.

import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Client, signIn, type Game, type Schemas, type TatamiError } from "tatami-client";
import { useMatch } from "tatami-client/react";

const main = document.querySelector("main")!;
const url = main.dataset.server;

function Failure({ error }: { error: TatamiError }) {
  const signInAgain = () => (localStorage.removeItem("token"), location.reload());
  return <p role="alert">{error.message} <button onClick={signInAgain}>Sign in again</button></p>;
}

function App({ client, games }: { client: Client; games: Schemas["GameInfo"][] }) {
  const [id, setId] = useState(location.hash.slice(1));
  const [refusal, setRefusal] = useState<TatamiError>();
  const { match, error = refusal, busy, act } = useMatch(client, id);

  async function start(game: Schemas["GameInfo"]) {
    const seats = ["me", ...Array(game.min_seats - 1).fill("ai:easy")];
    setId((location.hash = (await client.createMatch({ game: game.id as Game, seats })).id));
  }

  return (
    <>
      {games.map((game) => <button key={game.id} onClick={() => start(game).catch(setRefusal)}>New {game.name}</button>)}
      {error && <Failure error={error} />}
      {match && (
        <section data-version={match.version}>
          <h1>{match.prompt}</h1>
          {match.legal_actions.map((action, index) => (
            <button key={index} disabled={busy} onClick={() => act(action)}>{match.labels[index].text}</button>
          ))}
          <pre>{match.summary}</pre>
        </section>
      )}
    </>
  );
}

try {
  localStorage.token ??= (await signIn({ url, clientId: "Pocket Tatami" })).token;
  const client = new Client({ url, token: localStorage.token });
  const { results } = await client.request<Schemas["GameInfoPage"]>("GET", "/games");
  createRoot(main).render(<App client={client} games={results} />);
} catch (error) {
  createRoot(main).render(<Failure error={error as TatamiError} />);
}
