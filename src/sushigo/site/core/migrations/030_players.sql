-- `former` lists the names that still lead to a player after a rename or a merge. `named` is 0 until one is chosen.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    face TEXT NOT NULL,
    named INTEGER NOT NULL,
    former TEXT NOT NULL DEFAULT '[]'
);

-- The browsers that may play as a player and see their history. The one last `chosen` is a browser's current
-- player, or failing that the one who last `sat` first at a table.
CREATE TABLE player_devices (
    device TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    chosen REAL NOT NULL DEFAULT 0,
    sat REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (device, player)
) WITHOUT ROWID;

CREATE INDEX player_devices_by_player ON player_devices (player);

-- A finished game, from a table or a pad. It outlives a pruned table, and then has no code.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    code TEXT UNIQUE,
    played REAL NOT NULL,
    typed TEXT,
    finished REAL NOT NULL,
    edition TEXT NOT NULL,
    seats TEXT NOT NULL
);

-- Who a browser takes a seat to be: nobody for "Player 2", and nobody, `erased`, once that player is deleted.
CREATE TABLE result_players (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    device TEXT NOT NULL,
    player TEXT REFERENCES players,
    erased INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (result, seat, device)
) WITHOUT ROWID;

CREATE INDEX result_players_by_player ON result_players (player);
CREATE INDEX result_players_by_device ON result_players (device) WHERE player IS NULL;

CREATE TABLE hinted_picks (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    PRIMARY KEY (code, seat, step)
) WITHOUT ROWID;

-- Games whose results are still to be worked out. The triggers below fill it, however a game comes to be stored.
CREATE TABLE unfiled (
    device TEXT NOT NULL,
    code TEXT NOT NULL,
    source TEXT NOT NULL,
    finished REAL,
    UNIQUE (device, code)
);

CREATE INDEX unfiled_by_code ON unfiled (code);

INSERT INTO unfiled
SELECT device, code, 'pad', NULL FROM score_pads JOIN score_devices USING (code) ORDER BY played, score_pads.rowid;

INSERT INTO unfiled
SELECT device, code, 'table', created FROM tables JOIN table_devices USING (code)
WHERE result IS NOT NULL ORDER BY created;

-- Only an import sets `created` together with the result.
CREATE TRIGGER table_finished AFTER UPDATE OF result ON tables WHEN NEW.result IS NOT NULL BEGIN
    INSERT OR IGNORE INTO unfiled
    SELECT device, code, 'table',
        CASE NEW.created WHEN OLD.created THEN (julianday('now') - 2440587.5) * 86400 ELSE NEW.created END
    FROM table_devices WHERE code = NEW.code;
END;

CREATE TRIGGER table_deleted AFTER DELETE ON tables BEGIN
    DELETE FROM results WHERE code = OLD.code
        AND NOT EXISTS (SELECT 1 FROM result_players WHERE result = id AND player NOT NULL);
    UPDATE results SET code = NULL WHERE code = OLD.code;
    DELETE FROM unfiled WHERE code = OLD.code;
END;

CREATE TRIGGER pad_kept AFTER INSERT ON score_devices BEGIN
    INSERT OR IGNORE INTO unfiled VALUES (NEW.device, NEW.code, 'pad', NULL);
END;

CREATE TRIGGER pad_changed AFTER UPDATE OF summary ON score_pads BEGIN
    INSERT OR IGNORE INTO unfiled SELECT device, code, 'pad', NULL FROM score_devices WHERE code = NEW.code;
END;

CREATE TRIGGER pad_forgotten AFTER DELETE ON score_devices BEGIN
    DELETE FROM result_players WHERE result = (SELECT id FROM results WHERE code = OLD.code) AND device = OLD.device;
    DELETE FROM unfiled WHERE device = OLD.device AND code = OLD.code;
END;

CREATE TRIGGER pad_deleted AFTER DELETE ON score_pads BEGIN
    DELETE FROM results WHERE code = OLD.code;
END;

-- `since` is when the present season began. `past` holds the final table of each earlier one.
CREATE TABLE leagues (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    since REAL NOT NULL DEFAULT 0,
    past TEXT NOT NULL DEFAULT '[]'
);

CREATE TABLE league_members (
    league TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (league, player)
) WITHOUT ROWID;

CREATE INDEX league_members_by_player ON league_members (player);

-- Browsers, such as a television's, that may show a league's table and change nothing.
CREATE TABLE league_screens (
    device TEXT NOT NULL,
    league TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    PRIMARY KEY (device, league)
) WITHOUT ROWID;

CREATE TRIGGER league_deserted AFTER DELETE ON league_members BEGIN
    DELETE FROM leagues WHERE id = OLD.league AND NOT EXISTS (SELECT 1 FROM league_members WHERE league = OLD.league);
END;

-- The hash of a short-lived code that lets another browser take up a player, or enter a league.
CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    player TEXT REFERENCES players ON DELETE CASCADE,
    league TEXT REFERENCES leagues ON DELETE CASCADE,
    until REAL NOT NULL
);
