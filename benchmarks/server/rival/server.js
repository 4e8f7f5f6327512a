// boardgame.io on Postgres: node server.js PORT DATABASE_URL
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { game } = require("./game.js");

const [port, url] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false, pool: { max: 12 } });
const { app } = Server({ games: [game], db, origins: [] });
// Not `run`, which would listen on every address.
db.connect().then(() => app.listen(Number(port), "127.0.0.1", () => console.log("ready")));
