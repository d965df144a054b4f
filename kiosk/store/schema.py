"""The format of the database, and the steps that bring an older one up to date."""

APPLICATION_ID = 0x424E444B  # "BNDK"

# Step n takes a database from format n to format n + 1. A released step never changes.
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE kiosk (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        archived INTEGER NOT NULL DEFAULT 0,
        snapshot BLOB NOT NULL
    );
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        campaign INTEGER NOT NULL REFERENCES campaigns,
        time TEXT NOT NULL,
        struck INTEGER NOT NULL DEFAULT 0,
        kind TEXT NOT NULL,
        session INTEGER NOT NULL,
        entry BLOB NOT NULL
    );
    CREATE INDEX journal_order ON journal (campaign, id);
    CREATE INDEX journal_kinds ON journal (campaign, kind, id);
    CREATE INDEX journal_sessions ON journal (campaign, session, id);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        campaign INTEGER NOT NULL REFERENCES campaigns,
        label TEXT NOT NULL,
        kind TEXT NOT NULL,
        snapshot BLOB,
        entries BLOB NOT NULL
    );
    CREATE INDEX steps_order ON steps (campaign, id);
    CREATE TABLE vault (number INTEGER PRIMARY KEY AUTOINCREMENT, secret BLOB NOT NULL);
    CREATE TABLE vault_drafts (id INTEGER PRIMARY KEY, words TEXT NOT NULL);
    CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        slip BLOB NOT NULL,
        state TEXT NOT NULL
    );
    """,
)

FORMAT = len(MIGRATIONS)
