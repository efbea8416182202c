-- state: 0 in the library, 1 deleted, 2 gone for good. revision tells another program what has changed.
CREATE TABLE games (id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, state INTEGER NOT NULL, summary BLOB);
CREATE INDEX games_by_revision ON games (revision);
CREATE TABLE records (game INTEGER PRIMARY KEY, line BLOB NOT NULL, rest BLOB NOT NULL);
CREATE TABLE comments (game INTEGER PRIMARY KEY, folded TEXT NOT NULL);
CREATE TABLE reviews (game INTEGER PRIMARY KEY, facts BLOB NOT NULL);

-- Hashes by which a repeated game is found, each followed by its game.
CREATE TABLE likenesses (pairs BLOB NOT NULL);

-- The index of positions.
CREATE TABLE segments (id INTEGER PRIMARY KEY AUTOINCREMENT, size INTEGER NOT NULL, bits INTEGER NOT NULL);
CREATE TABLE buckets (id INTEGER PRIMARY KEY, visits BLOB NOT NULL);

CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
-- A hash of the path, size and time of each watched file that has been read.
CREATE TABLE watched_files (hash INTEGER PRIMARY KEY);
CREATE TABLE to_review (game INTEGER PRIMARY KEY);

-- With no json, the position was searched and has no clear answer. Days are counted from 1970.
CREATE TABLE problems (
    position INTEGER PRIMARY KEY, game INTEGER, json TEXT, added INTEGER NOT NULL,
    due INTEGER, first_day INTEGER, last_day INTEGER, stability REAL, difficulty REAL,
    tries INTEGER NOT NULL DEFAULT 0, solved INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX problems_by_game ON problems (game);
CREATE INDEX problems_by_added ON problems (added);
