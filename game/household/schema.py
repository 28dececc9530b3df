"""The tables of the household's database. docs/stored_data.md says what each one holds."""

VERSION = 1

STATEMENTS = (
    "CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT, face TEXT, number INTEGER, is_removed INTEGER)",
    "CREATE TABLE first_profile (id TEXT)",
    """CREATE TABLE games (
        file BLOB PRIMARY KEY, stamp TEXT, state TEXT, time REAL, id TEXT, game TEXT, owner TEXT, moves INTEGER,
        finish_number INTEGER, needs_counting INTEGER, people TEXT)""",
    "CREATE TABLE game_summaries (file BLOB PRIMARY KEY, document BLOB)",
    "CREATE INDEX games_by_time ON games (time, state)",
    "CREATE INDEX games_by_state ON games (state, time)",
    "CREATE INDEX games_by_game ON games (game, time, state)",
    "CREATE INDEX games_by_id ON games (id)",
    "CREATE INDEX games_to_count ON games (id) WHERE needs_counting",
    "CREATE TABLE deleted_games (id TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE deals_seen (deal TEXT, game_id TEXT, PRIMARY KEY (deal, game_id)) WITHOUT ROWID",
    "CREATE TABLE results (number INTEGER PRIMARY KEY, id TEXT UNIQUE, document BLOB)",
    """CREATE TABLE performances (
        profile TEXT, result INTEGER, game TEXT, time TEXT, against TEXT, is_assisted INTEGER, outcome TEXT,
        honours TEXT, streak INTEGER, rating_before REAL, rating REAL, deviation REAL,
        PRIMARY KEY (profile, result)) WITHOUT ROWID""",
    """CREATE TABLE ratings (
        profile TEXT, game TEXT, rating REAL, deviation REAL, rated_games INTEGER, streak INTEGER,
        PRIMARY KEY (profile, game))""",
    """CREATE TABLE stars (
        profile TEXT, game TEXT, career_table TEXT, star INTEGER, result INTEGER,
        PRIMARY KEY (profile, game, career_table, star))""",
    "CREATE TABLE honours (profile TEXT, name TEXT, time TEXT, result INTEGER, PRIMARY KEY (profile, name))",
    "CREATE TABLE honour_steps (profile TEXT, name TEXT, step TEXT, PRIMARY KEY (profile, name, step))",
    "CREATE TABLE rewards (name TEXT PRIMARY KEY, profile TEXT, result INTEGER)",
    """CREATE TABLE runs (
        id TEXT PRIMARY KEY, game TEXT, profile TEXT, seed TEXT, team TEXT, board TEXT, time REAL, score INTEGER,
        tables INTEGER, stake INTEGER, is_won INTEGER, progress INTEGER, is_over INTEGER, is_assisted INTEGER,
        document BLOB)""",
    "CREATE INDEX runs_by_score ON runs (game, is_over, is_assisted, score)",
    "CREATE TABLE run_finds (profile TEXT, kind TEXT, name TEXT, PRIMARY KEY (profile, kind, name)) WITHOUT ROWID",
    """CREATE TABLE daily_tries (
        game TEXT, profile TEXT, day TEXT, id TEXT, is_over INTEGER, is_in_streak INTEGER, medal TEXT,
        time REAL, is_on_time INTEGER, marks BLOB, document BLOB, PRIMARY KEY (game, profile, day))""",
    "CREATE INDEX daily_medals ON daily_tries (game, profile, day, is_in_streak, medal)",
    "CREATE INDEX daily_tries_by_time ON daily_tries (profile, time, game, day, is_over)",
    "CREATE TABLE daily_marks (game TEXT, day TEXT, seed TEXT, document BLOB, PRIMARY KEY (game, day, seed))",
    """CREATE TABLE puzzle_tries (
        game TEXT, profile TEXT, id TEXT, puzzle TEXT, theme TEXT, difficulty INTEGER, outcome TEXT, change REAL,
        UNIQUE (game, profile, id))""",
    """CREATE TABLE mistakes (
        game TEXT, profile TEXT, source TEXT, at INTEGER, document BLOB, record BLOB,
        PRIMARY KEY (game, profile, source, at))""",
    "CREATE TABLE evenings (id TEXT PRIMARY KEY, last_played TEXT, has_ended INTEGER)",
    "CREATE TABLE evening_games (id TEXT PRIMARY KEY, evening TEXT, document BLOB)",
    "CREATE INDEX games_by_evening ON evening_games (evening)",
)
