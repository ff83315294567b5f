-- Lessons, stars and drills by name, such as "lesson:wasabi". The later change stands, so that a 0 can undo a tick.
CREATE TABLE progress (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    changed REAL NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;

-- `standing` is the best so far. The rest tell of the first try; if it counted, `against` is the puzzle's rating then.
CREATE TABLE puzzle_tries (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    standing INTEGER NOT NULL,
    tried REAL NOT NULL,
    won INTEGER NOT NULL,
    against REAL,
    PRIMARY KEY (player, puzzle)
) WITHOUT ROWID;

-- How far first tries have moved each puzzle from the rating that it starts with.
CREATE TABLE puzzle_ratings (
    puzzle TEXT PRIMARY KEY,
    shift REAL NOT NULL,
    tries INTEGER NOT NULL
) WITHOUT ROWID;

-- What a review found. A game goes by its time, which is the same in every copy of it.
-- `accuracy` is NULL for a game that cannot be reviewed. `slips` is a JSON list of [habit, cost].
CREATE TABLE reviews (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    played REAL NOT NULL,
    accuracy REAL,
    slips TEXT NOT NULL,
    PRIMARY KEY (player, played)
) WITHOUT ROWID;

-- A player's own blunders as puzzles. `move` is what they played, and `due` is NULL once it is learned.
CREATE TABLE blunders (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    id TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    move TEXT NOT NULL,
    played REAL NOT NULL,
    box INTEGER NOT NULL,
    due REAL,
    changed REAL NOT NULL,
    PRIMARY KEY (player, id)
);
