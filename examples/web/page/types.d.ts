// The JSON that crosses between the page and the engine. The Rust types document each field.

export type Seat = "person" | "easy" | "medium" | "hard";

/** Only passed on, from a button or a worker to the engine. */
export type Action = string | Record<string, string | number>;

/** Only passed on, from a worker to the engine. */
export type Answer = { act: Action } | { verdict: string | null };

export interface Start {
  game: string;
  variant?: string;
  players?: number | null;
  options?: string[];
}

export type Command =
  | { new: { start: Start; settings: string[]; seats: Seat[]; hurried: boolean } }
  | "next-game"
  | "play-on"
  | "pause"
  | { restore: string }
  | { click: string }
  | { lift: string }
  | { drop: string }
  | { choose: string }
  | { type: string }
  | "cancel"
  | "undo"
  | "hint"
  | "flip"
  | { show: number }
  | { act: [number, Action] }
  | { seat: [number, Seat] }
  | "tick"
  | { answer: [string, Answer] };

export interface Screen {
  game: string;
  serial: number;
  revision: number;
  is_untouched: boolean;
  variant: string | null;
  position: string;
  board: Board;
  players: Player[];
  flag_in_ms: number | null;
  status: string;
  summary: string;
  finishers: string | null;
  recent: string;
  notes: string[];
  dice: Die[];
  is_over: boolean;
  remarks: string[];
  choices: { name: string; label: string }[];
  moves: Move[];
  earlier: number | null;
  takes_moves: boolean;
  can_undo: boolean;
  next_game: string | null;
  draw: Question | null;
  resignation: Question | null;
  offer: Question | null;
  downloads: string[];
  job: Job | null;
}

export interface Board {
  picture: string;
  is_turned: boolean;
  has_piece_in_hand: boolean;
  liftable: string[];
  open: string[];
}

export interface Die {
  pips: number;
  used: boolean;
}

export interface Player {
  side: string;
  name: string;
  seat: Seat;
  place: string | null;
  score: number | null;
  time_ms: number | null;
  is_to_move: boolean;
}

export interface Move {
  player: number;
  text: string;
  ply: number;
}

export interface Button {
  label: string;
  act: [number, Action];
}

export interface Question {
  text: string;
  answers: Button[];
}

export interface Job {
  text: string;
  pause_ms: number;
}

export interface Motion {
  slides: { token: { player: number }; route: string[] }[];
  gone: [string, number][];
  added: [string, number][];
}

export interface Game {
  name: string;
  variants: Variant[];
}

export interface Variant {
  name: string;
  title: string;
  help: string;
  drawn: unknown;
}

export interface Field {
  label: { name: string; title: string; help: string; choices: [number, string][] };
  value: boolean | number;
}

export interface Preview {
  start: Start;
  picture: string;
  sides: string[];
  player_counts: number[];
  fields: Field[];
}

export interface Download {
  text: string;
  warnings: string[];
}

/** A game in the browser's storage. This one is the page's own. */
export interface Kept {
  /** What the engine restores. */
  text: string;
  /** It is renewed by each move, but not by a flip or by time on the clocks. */
  stamp: string;
  title: string;
  summary: string;
  /** When it was last played, in milliseconds since 1970. */
  time: number;
  is_untouched: boolean;
}

export interface Listing {
  text: string;
  is_faulty: boolean;
}

/** A file, or a pasted text, which has no name. */
export interface Source {
  name: string;
  bytes: Uint8Array;
}

export type WorkerReply = { answer: Answer } | { error: string };

export interface Point {
  x: number;
  y: number;
}
