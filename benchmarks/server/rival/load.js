// Prints moves a second: node load.js PORT CONNECTIONS SECONDS
// Each connection plays both seats of one match after another, and waits for each move's update.
const { randomUUID } = require("node:crypto");
const { io } = require("socket.io-client");
const { MOVES } = require("./game.js");

const [port, connections, seconds] = process.argv.slice(2).map(Number);
const WARM_UP = 3;
let moves = 0;

for (let n = 0; n < connections; n++) {
  const socket = io(`http://127.0.0.1:${port}/hands`, { transports: ["websocket"], forceNew: true });
  let match;
  const begin = () => socket.emit("sync", (match = randomUUID()), "0", undefined, 2);
  const play = ({ ctx, _stateID }) => {
    const payload = { type: "play", args: [_stateID % 5], playerID: ctx.currentPlayer };
    socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, match, ctx.currentPlayer);
  };
  socket.on("connect", begin);
  socket.on("sync", (_, { state }) => play(state));
  socket.on("update", (_, state) => {
    moves += 1;
    state.G.moves < MOVES ? play(state) : begin();
  });
}
setTimeout(() => (moves = 0), WARM_UP * 1000);
setTimeout(() => (console.log(moves / seconds), process.exit()), (WARM_UP + seconds) * 1000);
