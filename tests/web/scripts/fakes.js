// What the scripts' logic needs of a browser and of the laptop, for tests that run in Node.js.

export const BOARD = {
  shooting_radius: 300,
  surface_radius: 330,
  rim_radius: 380,
  in_play_radius: 292,
  disc_radius: 16,
  peg_radius: 5,
  pegs: [[39, 94]],
  open_twenty_speed: 2,
  cells: [{ place: -48 }, { place: 0 }, { place: 48 }],
};

const TOURNAMENT = {
  label: "Tournament",
  board: BOARD,
  side_discs: [8, 12],
  no_hiding: true,
  moved_discs_count: true,
  game_rounds: 4,
  ring_points: [
    [89, 15],
    [190, 10],
    [292, 5],
  ],
  twenty_points: 20,
  round_points: [2, 1, 0],
  flat_radius: 1.6,
  centre_limit: 114,
};

export const CLUB = {
  members: [{ name: "Sample A" }],
  levels: { "55%": "competitive", "65%": "expert" },
  rules: {
    tournament: TOURNAMENT,
    classic: { ...TOURNAMENT, label: "Classic", side_discs: [12, 12], moved_discs_count: false },
  },
  seats: [
    ["me", "them"],
    ["me", "left", "partner", "right"],
  ],
};

/** Gives the scripts the page's address and an empty storage, whose items it returns. */
export function openPage() {
  const items = new Map();
  globalThis.location = { search: "?key=secret" };
  globalThis.localStorage = {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => items.set(name, value),
  };
  return items;
}

/** Replaces `fetch` for one test. Each request waits in the returned list until it is settled. */
export function holdRequests(context) {
  const requests = [];
  context.mock.method(globalThis, "fetch", (address, { body, signal }) => {
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      requests.push({
        address,
        body: body && JSON.parse(body),
        answer: (value, status = 200) =>
          resolve({ status, ok: status === 200, text: async () => JSON.stringify(value) }),
        drop: () => reject(new TypeError("The network is down.")),
      });
    });
  });
  return requests;
}

/** Lets every promise that can go on do so. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Stops the clock for one test, and returns a function that lets some ms pass. */
export function stopClock(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  return async (ms) => {
    await settle();
    context.mock.timers.tick(ms);
    await settle();
  };
}
