// What a new player is told, the most pressing first.

const may = ({ legal }, ...types) => legal.some(({ type }) => types.includes(type));
const me = ({ state }) => state.players[state.active];

export const POINTERS = {
  raid: {
    when: (table) => may(table, "raid") && me(table).hand_size > 1,
    at: ".houses",
    text: "The most honor wins, and honor starts as treasure. Raid a house whose sentry one of your cards can beat.",
  },
  attack: {
    when: (table) => may(table, "attack"),
    at: ".tray [aria-label=Hand]",
    text: "Touch a ringed card, then Attack. The card is spent, so keep your best for the next guard.",
  },
  banzai: {
    when: (table) => may(table, "banzai"),
    text: "The cheapest treasure comes first. Press on only with cards that suit your approach.",
  },
  elite: {
    when: (table) => may(table, "banzai") && table.state.houses[table.state.raid.house].red.length > 0,
    at: ".raid .treasure.red",
    text: "Red treasure comes last, and an elite guards it. Beat the elite, and it is worth honor at the end.",
  },
  spend: {
    when: (table) => may(table, "bribe_envoy", "spread_rumor"),
    at: ":is(.palace, .pavilion):has(.legal), :is(.to-palace, .to-pavilion).open",
    text: "You can afford an envoy or a rumor. A treasure brings 2 to 5 honor when spent, and only 1 if kept.",
  },
  dojo: {
    when: (table) => may(table, "visit_dojo") && me(table).hand_size <= 1,
    at: ".dojo, .to-dojo",
    text: "Short of cards? The emptier your hand, the more the dojo gives. Its last visitor leads the next round.",
  },
  clans: {
    when: (table) => may(table, "visit_dojo") && table.state.round in table.edition.scoring_order,
    at: ".palace, .to-palace",
    text: "The clans are scored after this round. Each rewards the two players who have most of its envoys.",
  },
  skills: {
    when: (table) => may(table, "learn_skill"),
    at: ".sensei, .to-sensei",
    text: "A skill can be used once in every round, so the sooner you learn it, the more it gives.",
  },
};
