-- The tables of a knowledge base. A "key" is a 64-bit hash of a spelling-independent wording.

-- The options and models that made it, and the counts of documents, sentences and pairs.
CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The tables, views and indexes that jitai made. Any others are the user's, and are kept.
CREATE TABLE schema_names (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- What was read.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    hash INTEGER NOT NULL, -- of its content
    text_column TEXT, -- the column that held the text; several are joined by +
    id_column TEXT, -- the field that tells its reports apart
    cut INTEGER NOT NULL, -- into sentences: 0 by rules, 1 by lines, 2 by another parser's trees
    series INTEGER NOT NULL -- the same for the sources that are exports of one table
);

-- Evidence cites a document by its label, or else by its source's name followed by its suffix.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, -- from 0, without gaps
    source INTEGER REFERENCES sources,
    record INTEGER, -- its number within the source; 0 for a row without text
    suffix TEXT, -- its place in the source, as :12
    label TEXT
);

CREATE VIEW document_names AS
SELECT documents.id, coalesce(label, sources.name || suffix) AS name
FROM documents LEFT JOIN sources ON sources.id = source;

-- The documents' other columns. Empty cells are left out.
CREATE TABLE fields (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE cells (
    field INTEGER NOT NULL REFERENCES fields,
    document INTEGER NOT NULL REFERENCES documents,
    value TEXT NOT NULL,
    PRIMARY KEY (field, document)
) WITHOUT ROWID;

-- The text, trees, events and roles of consecutive documents, compressed.
CREATE TABLE blocks (
    first_document INTEGER PRIMARY KEY REFERENCES documents,
    documents INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    data BLOB NOT NULL
);

-- The trees that jitai can't make again from the text; see records/kept_trees.h.
CREATE TABLE kept_trees (
    document INTEGER PRIMARY KEY REFERENCES documents,
    data BLOB NOT NULL
);

-- What was found.

CREATE TABLE patterns (
    id INTEGER PRIMARY KEY, -- most reliable first
    name TEXT NOT NULL,
    reliability REAL NOT NULL,
    count INTEGER NOT NULL,
    reversed INTEGER NOT NULL -- 1 where the event that is written later happens first
);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL,
    text TEXT NOT NULL,
    form TEXT NOT NULL,
    form_key INTEGER NOT NULL
);

CREATE TABLE arguments (
    event INTEGER NOT NULL REFERENCES events,
    position INTEGER NOT NULL,
    word TEXT NOT NULL,
    particle TEXT NOT NULL,
    role TEXT NOT NULL,
    noun_key INTEGER NOT NULL,
    PRIMARY KEY (event, position)
) WITHOUT ROWID;

CREATE TABLE pairs (
    id INTEGER PRIMARY KEY, -- its rank, from 1
    first INTEGER NOT NULL REFERENCES events,
    second INTEGER NOT NULL REFERENCES events,
    relation TEXT, -- NULL for the paper's methods, which name none
    score REAL NOT NULL,
    count INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    places BLOB NOT NULL -- every occurrence, the clearest first
);

-- Other wordings that were folded into a pair; its counts and places include theirs.
CREATE TABLE variants (
    pair INTEGER NOT NULL REFERENCES pairs,
    first INTEGER NOT NULL REFERENCES events,
    second INTEGER NOT NULL REFERENCES events,
    count INTEGER NOT NULL,
    PRIMARY KEY (pair, first, second)
) WITHOUT ROWID;

-- Who or what takes part in both events, and in which role.
CREATE TABLE participants (
    pair INTEGER NOT NULL REFERENCES pairs,
    first_role TEXT NOT NULL,
    second_role TEXT NOT NULL,
    word TEXT NOT NULL, -- the commonest
    count INTEGER NOT NULL,
    PRIMARY KEY (pair, first_role, second_role)
) WITHOUT ROWID;

-- The commonest patterns of a pair.
CREATE TABLE pair_patterns (
    pair INTEGER NOT NULL REFERENCES pairs,
    pattern INTEGER NOT NULL REFERENCES patterns,
    count INTEGER NOT NULL,
    PRIMARY KEY (pair, pattern)
) WITHOUT ROWID;

-- The sentences at a pair's first few places.
CREATE TABLE evidence (
    pair INTEGER NOT NULL REFERENCES pairs,
    position INTEGER NOT NULL,
    quote INTEGER NOT NULL REFERENCES quotes,
    PRIMARY KEY (pair, position)
) WITHOUT ROWID;

CREATE TABLE quotes (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents,
    text TEXT NOT NULL
);

-- For questions.

-- The sentences that hold each predicate, predicate with one argument, and noun. A row holds some
-- hundred such terms, compressed.
CREATE TABLE terms (
    last INTEGER PRIMARY KEY, -- the kind and key of its last term
    texts BLOB NOT NULL,
    entries BLOB NOT NULL
);

-- Reports that tell one incident in nearly the same words. Those without such a copy are left out.
CREATE TABLE copies (
    document INTEGER PRIMARY KEY REFERENCES documents,
    incident INTEGER NOT NULL REFERENCES documents -- the first of them
);

-- The sides and links of some hundred consecutive documents, without their text, compressed.
CREATE TABLE story_sheets (
    first_document INTEGER PRIMARY KEY REFERENCES documents,
    data BLOB NOT NULL
);

-- For people who write SQL.

-- The links that each document tells, outside its measures. Offsets count code points of its text.
CREATE TABLE told_links (
    document INTEGER NOT NULL REFERENCES documents,
    relation TEXT NOT NULL,
    hundredths INTEGER NOT NULL, -- its confidence
    modality TEXT NOT NULL,
    marker TEXT,
    cause TEXT,
    cause_thing TEXT,
    cause_begin INTEGER NOT NULL,
    cause_end INTEGER NOT NULL,
    effect TEXT,
    effect_thing TEXT,
    effect_begin INTEGER NOT NULL,
    effect_end INTEGER NOT NULL
);

CREATE VIEW links AS
SELECT document, name, relation, hundredths / 100.0 AS confidence, modality, marker,
       cause, cause_thing, cause_begin, cause_end, effect, effect_thing, effect_begin, effect_end
FROM told_links JOIN document_names ON document_names.id = document;

CREATE VIEW pair_list AS
SELECT pairs.id AS rank, a.text AS first, b.text AS second, a.form AS first_form,
       b.form AS second_form, relation, score, count, documents
FROM pairs JOIN events a ON a.id = pairs.first JOIN events b ON b.id = pairs.second;

CREATE VIEW pair_evidence AS
SELECT rank, first, second, quotes.document, name, quotes.text AS sentence
FROM pair_list JOIN evidence ON pair = rank JOIN quotes ON quotes.id = quote
JOIN document_names ON document_names.id = quotes.document;

CREATE VIEW pair_participants AS
SELECT rank, first, second, word, first_role, second_role, participants.count
FROM pair_list JOIN participants ON pair = rank;

CREATE VIEW event_arguments AS
SELECT text AS event, form, word, particle, role FROM events JOIN arguments ON id = arguments.event;

CREATE VIEW document_fields AS
SELECT document, fields.name AS field, value FROM cells JOIN fields ON fields.id = field;
