// What the page and its back end send each other. Only `tsc` reads this file.

import type { ArcView, BoardView, Chance, DiscView, DrawnShot, Pair, Shot } from "../views.js";

export interface Member {
  name: string;
}

export interface Drill {
  title: string;
  words: string;
  /** The ways of missing that are told apart. */
  ways: string[];
  /** How many tries make a set. */
  tries: number;
  discs: DiscView[];
}

/** A set of rules on the club's board. Most fields are those of `Rules` and `Board` in Python. */
export interface RuleSet {
  label: string;
  board: BoardView;
  /** A side's discs in singles and in doubles. */
  side_discs: [number, number];
  no_hiding: boolean;
  moved_discs_count: boolean;
  by_difference: boolean;
  game_rounds: number | null;
  game_points: number | null;
  starts_left_of_leader: boolean;
  /** A disc whose centre is within a limit scores its points. The innermost ring is first. */
  ring_points: [limit: number, points: number][];
  twenty_points: number;
  round_points: [won: number, tied: number, lost: number];
  flat_radius: number;
  /** A disc whose centre is this near the hole is in the 15 or on its line. */
  centre_limit: number;
}

/** All that the page is told as it starts. */
export interface Club {
  /** Whether the engine is on the phone, which has no photos, film, reports or other phones. */
  is_device: boolean;
  members: Member[];
  notes: string[];
  /** The name of each level, by its rate, such as "55%". */
  levels: Record<string, string>;
  rules: Record<string, RuleSet>;
  /** The names of the seats in singles and in doubles, clockwise from mine. */
  seats: [string[], string[]];
  /** The label of each plan that a recorded shot may have. */
  plans: Record<string, string>;
  /** The largest uploads, in bytes. */
  limits: { photo: number; film: number };
  drills: Record<string, Drill>;
  /** The page's address for other phones, if they can reach it. */
  phones_address: string | null;
  /** A QR code of the page's address, if other phones can reach it. */
  invitation: string | null;
}

export interface Format {
  rules: string;
  doubles: boolean;
}

/** What a question says besides the discs and the player. */
export interface Situation extends Format {
  twenties: Pair;
  discs_left: Pair | null;
  /** The game's points. */
  game: Pair | null;
  opponent: string;
}

export interface Question extends Situation {
  position: string;
  player: string;
  /** A link's board. */
  board?: string;
  /** A shot of the player's own. */
  shot?: Shot;
  /** What the line is coloured by, if not the round. */
  goal?: string;
}

/** A shot with its chance. `brief` is the chance's measure for a headline. */
export type RatedShot = Shot & Chance & { brief: string };

export interface Plan extends DrawnShot, RatedShot {
  words: string;
  odds: string;
  /** How often it fouls, if that is not in its odds already. */
  foul: string;
  /** How often it fouls, if it is a foul when played exactly. */
  warning: string;
  /** How it stands beside the best plan. */
  cost: string;
  /** Whether it is the player's own shot. */
  yours: boolean;
  /** On the best plan, how far its chance depends on the kind of player. */
  hands?: string | null;
}

export interface FirstLook {
  arc: ArcView;
  plans: DrawnShot[];
  standing: string;
}

/** What a link must carry for another phone to give the same answer. */
export interface Carried {
  players: [string, string];
  board: string | null;
}

export interface Advice extends FirstLook {
  plans: Plan[];
  /** The best shot from each place. */
  places: RatedShot[];
  needs: string | null;
  basis: string;
}

/** The shooting line for a goal other than the round. */
export interface GoalLine {
  arc: ArcView;
  best: RatedShot | null;
  places: RatedShot[];
}

/** A phone's record of a game or of a day's tallies. Its `revision` counts its taps. */
export interface Sheet {
  id: string;
  date: string;
  revision: number;
}

export interface BoardState {
  discs: DiscView[];
  twenties: Pair;
}

/** A shot of a game, given by where all came to rest, before any ruling. */
export interface TappedShot extends BoardState {
  plan?: string | null;
  /** The id of the disc that was shot, if it stayed on the board. */
  shooter?: number | null;
  /** Whether the disc that was shot is a 20. */
  hasDropped?: boolean;
  /** The ids of the discs that it moved, and that stayed on the board. */
  moved?: number[];
  isFoul?: boolean;
}

/** A finished shot, given by what it leaves after the ruling. */
export interface RecordedShot extends TappedShot {
  /** A foul as it was tapped, for undoing it. */
  foul?: TappedShot;
}

export interface Opponents extends Format {
  me: string;
  them: string;
}

export interface GameRound {
  /** The index of a seat. */
  starter: number;
  shots: RecordedShot[];
}

export interface GameSheet extends Sheet, Opponents {
  rounds: GameRound[];
}

export interface GameScore {
  /** The points of each round. */
  totals: Pair[];
  points: Pair;
  is_over: boolean;
  next_starter: number | null;
}

/** The back end's score of a game that it has saved. */
export interface SavedScore extends GameScore {
  file: string;
}

export interface ListedGame {
  file: string;
  date: string;
  me: string;
  them: string;
  shots: number;
}

export interface TallySet {
  drill: string;
  /** How each try went. */
  marks: string[];
  passMark?: number;
}

export interface TallySheet extends Sheet {
  player: string;
  sets: TallySet[];
  /** When it was last tapped, in ms since 1970. Older sheets do not say. */
  tappedAt?: number;
}

export interface DrillView {
  shot: DrawnShot;
  /** A drill that is too hard or too easy has none, and the key of one to shoot `instead`. */
  pass_mark: number | null;
  instead: string | null;
  /** The keys of the drills that the player's report has set. */
  homework: string[];
  words: string;
}

/** One day's open 20s, with the 95% interval of their rate. */
export interface Day {
  date: string;
  made: number;
  n: number;
  rate: number;
  low: number;
  high: number;
}

export interface ProgressView {
  member: { name: string; words: string; needs: string };
  lines: string[];
  days: Day[];
  can_replace_film?: boolean;
  notes: string[];
}

export interface PhotoView {
  picture: string;
  lines: string[];
  choices: { label: string; discs: DiscView[] }[];
}

export interface FilmView {
  picture: string;
  lines: string[];
  offers: { label: string; words: string }[];
}

export interface WrittenDocument {
  lines: string[];
  files: string[];
}

export interface CostlyShot {
  title: string;
  happened: string;
  /** Why it cost what it did. */
  words: string;
  /** The board before it and after it, from the shooter's seat. */
  discs: DiscView[];
  after: DiscView[];
  /** The better shot, with its heading and its words. */
  shot: DrawnShot;
  label: string;
  lesson: string;
}

export interface Review {
  lines: string[];
  shots: CostlyShot[];
  closing: string[];
  basis: string[];
  /** Only the laptop writes these. */
  files?: string[];
}

/** A file, whose `data` is its bytes in base 64. */
export interface PackedFile {
  name: string;
  data: string;
}

/** The answer of each route. */
export interface Answers {
  club: Club;
  status: { stage: "starting" | "compiling" | "ready" };
  players: Member;
  lay: { discs: DiscView[]; position: string; rules?: Club["rules"] };
  look: FirstLook & Carried;
  advice: Advice;
  line: GoalLine;
  shot: DrawnShot;
  photo: PhotoView;
  game: SavedScore;
  games: ListedGame[];
  tally: object;
  drill: DrillView;
  progress: ProgressView;
  costliest: Review;
  import: { lines: string[] };
  export: PackedFile;
  review: { ticket: string };
  report: { ticket: string };
  film: { ticket: string };
  keep: object;
  /** A long job's result, or null while it is under way. */
  [ticket: `tickets/${string}`]: unknown;
}
