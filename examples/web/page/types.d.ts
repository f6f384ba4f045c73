// The JSON that crosses between the page and the engine. The Rust types document each field.

export type Seat = "person" | "easy" | "medium" | "hard";

/** Only passed on, from a button or a worker to the engine. */
export type Action = string | Record<string, string | number>;

export interface Start {
  game: string;
  variant?: string;
  players?: number;
  options?: string[];
}

export type Command =
  | { new: { start: Start; settings: string[]; seats: Seat[]; hurried: boolean } }
  | "next-game"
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
  | { answer: [string, Action] };

export interface Screen {
  game: string;
  variant: string | null;
  position: string;
  board: Board;
  players: Player[];
  flag_in_ms: number | null;
  status: string;
  is_over: boolean;
  remarks: string[];
  choices: string[];
  moves: Move[];
  earlier: number | null;
  takes_moves: boolean;
  can_undo: boolean;
  has_next_game: boolean;
  draw: Button | null;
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

export interface Player {
  side: string;
  name: string;
  seat: Seat;
  place: number | null;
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
  players: number;
  player_counts: number[];
  options: Record<string, boolean | number>;
}

export interface Preview {
  picture: string;
  sides: string[];
  switches: Record<string, boolean>;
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

export type WorkerReply = { action: Action } | { error: string };

export interface Point {
  x: number;
  y: number;
}
