// What the page reads of the server's JSON.

export type Side = "black" | "white";
export type Score = { cp: number } | { winner: Side; mate: number | null };
export type Counts = { games: number; wins: number; draws: number; losses: number };
export type Interval = { lower: number | null; upper: number | null };

export type Standing = Counts & {
  rank: number;
  engine: string;
  points: number;
  score: number | null;
  rating_text: string | null;
};

export type Figure = { label: string; value: string; aside: string };

export type SprtHeadline = {
  llr: Figure;
  decision: "continue" | "accept_h0" | "accept_h1";
  verdict: string;
  late_games: string | null;
};

export type TuningHeadline = { progress: string; last_check: string | null };

export type Headline = {
  status: string;
  counts: string[];
  time_left: string | null;
  failure: string | null;
  warnings: string[];
  duel: { title: string; figures: Figure[]; pentanomial: string | null; sprt: SprtHeadline | null } | null;
  tuning: TuningHeadline | null;
};

export type Point = {
  game_index: number;
  elo_estimate: number | null;
  elo_ci95: Interval;
  llr: number | null;
  ratings: number[];
};

export type Spsa = {
  update_idx: number;
  updates: number[];
  params: { id: string; label: string; min: number; max: number; initial_text: string; present_text: string; values: number[] }[];
};

export type EngineTable = { title: string; heads: string[]; rows: { engine: number; cells: string[] }[] };

export type Summary = {
  name: string;
  headline: Headline;
  is_active: boolean;
  games: { completed: number; total: number; invalid: number; repeated: number };
  completion_rate: number;
  completion: { stop_reason?: string } | null;
  incidents: { text: string }[];
  engines: string[];
  standings: Standing[];
  crosstable: [number, number, number][][];
  engine_tables: EngineTable[];
  settings: { label: string; value: string }[];
  match: { tested: string } | null;
  sprt: { lower: number; upper: number } | null;
  spsa: Spsa | null;
  timeline: Point[];
};

export type LiveGame = Record<Side, { engine: string; score: Score | null; time_left_ms: number | null }> & {
  worker: number;
  number: number;
  started: boolean;
  sfen: string;
  last_move: string | null;
  plies: number;
};

export type Game = {
  game_id: string;
  number: number;
  black_player: string;
  white_player: string;
  game_result: string;
  winner: Side | null;
  is_trouble: boolean;
  reason_text: string;
  length_text: string;
  opening: string | null;
};

export type Step = { move: string; side: Side; text: string; sfen: string; score: Score | null };
export type Replay = Game & {
  explanation: string;
  start_sfen: string;
  moves_before: number;
  steps: Step[];
  records: { format: string; file: string }[];
};

export type Opening = Counts & { opening: string | null; black_score: number; same_side: number; swept: number };
export type Pairs = {
  total: number;
  kinds: { swept: number; same_side: number; with_draw: number };
  pairs: { games: Game[] }[];
};
