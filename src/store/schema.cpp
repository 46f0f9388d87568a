#include "store/schema.h"

#include <array>

namespace solassay::store {
namespace {

constexpr const char* kVersion1 = R"sql(
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Sources, prompts and request outlines, each kept once.
CREATE TABLE texts (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, body TEXT NOT NULL);

-- One auditor's look at one text. A tool's job has the source as its `user` text.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY,
  key BLOB NOT NULL UNIQUE,
  system INTEGER REFERENCES texts,
  user INTEGER NOT NULL REFERENCES texts,
  outcome TEXT NOT NULL DEFAULT 'pending',
  repaired INTEGER NOT NULL DEFAULT 0,
  problem TEXT NOT NULL DEFAULT ''
);

-- Every call, never changed. An embedding call has no job, and its vectors are kept apart.
CREATE TABLE attempts (
  id INTEGER PRIMARY KEY,
  job INTEGER REFERENCES jobs,
  ended TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  endpoint TEXT NOT NULL,
  request INTEGER REFERENCES texts,
  status INTEGER NOT NULL,
  fault TEXT NOT NULL,
  problem TEXT NOT NULL,
  served_by TEXT NOT NULL,
  seconds REAL NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost REAL NOT NULL,
  cost_confirmed INTEGER NOT NULL,
  answer TEXT NOT NULL,
  body BLOB NOT NULL
);
CREATE INDEX attempts_by_job ON attempts (job);

-- The worst-case cost of each call in flight. One that outlives its process counts as spent.
CREATE TABLE reservations (task INTEGER PRIMARY KEY, job INTEGER REFERENCES jobs, cost REAL NOT NULL);

-- What a classifier sees of a finding. `tool` is empty for a model's.
CREATE TABLE claims (
  id INTEGER PRIMARY KEY,
  hash BLOB NOT NULL UNIQUE,
  tool TEXT NOT NULL,
  name TEXT NOT NULL,
  definition TEXT NOT NULL
);
CREATE TABLE findings (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  claim INTEGER NOT NULL REFERENCES claims,
  line INTEGER NOT NULL,
  manifestation TEXT NOT NULL,
  PRIMARY KEY (job, position)
);

-- `defects` holds ids between spaces, or nothing. Labels come from the classifier in the notes.
CREATE TABLE labels (claim INTEGER PRIMARY KEY REFERENCES claims, defects TEXT NOT NULL, reason TEXT NOT NULL);
CREATE TABLE overrides (claim INTEGER PRIMARY KEY REFERENCES claims, defects TEXT NOT NULL);
CREATE TABLE embeddings (hash BLOB PRIMARY KEY, vector BLOB NOT NULL);

-- The study as last stated. The first three columns index the lists of the `design` note.
CREATE TABLE cells (
  auditor INTEGER NOT NULL,
  experiment INTEGER NOT NULL,
  pair INTEGER NOT NULL,
  positive INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  source INTEGER NOT NULL REFERENCES texts,
  job INTEGER REFERENCES jobs,
  slither_job INTEGER REFERENCES jobs
);
)sql";

constexpr const char* kVersion2 = R"sql(
-- The numbers that a prompt's lines had when it was sent, between spaces.
CREATE TABLE numberings (job INTEGER PRIMARY KEY REFERENCES jobs, numbers TEXT NOT NULL);

-- The job of an auditor with stages has no attempts. It is derived from these jobs.
CREATE TABLE steps (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  step INTEGER NOT NULL REFERENCES jobs,
  title TEXT NOT NULL,
  PRIMARY KEY (job, position)
);
-- All that such a job found, whether it stood or not. The last three are empty without a test.
CREATE TABLE leads (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  function TEXT NOT NULL,
  line INTEGER NOT NULL,
  status TEXT NOT NULL,
  reason TEXT NOT NULL,
  proof TEXT NOT NULL,
  proof_detail TEXT NOT NULL,
  proof_on_fix TEXT NOT NULL,
  PRIMARY KEY (job, position)
);

-- The ids of each planted finding, between semicolons, and the same prompt's job without them.
ALTER TABLE cells ADD COLUMN planted TEXT NOT NULL DEFAULT '';
ALTER TABLE cells ADD COLUMN control_job INTEGER REFERENCES jobs;
)sql";

constexpr const char* kVersion3 = R"sql(
-- Each has a line `FIRST LAST FILE` for each range. A cell with no place takes findings anywhere.
ALTER TABLE findings ADD COLUMN places TEXT NOT NULL DEFAULT '';
ALTER TABLE cells ADD COLUMN place TEXT;
UPDATE findings SET places = line || ' ' || line || ' Contract.sol' WHERE line > 0;

-- The tools and earlier turns of a job's prompt, and the calls in a reply, in JSON.
CREATE TABLE conversations (job INTEGER PRIMARY KEY REFERENCES jobs, body TEXT NOT NULL);
ALTER TABLE attempts ADD COLUMN tool_use TEXT;
-- Whether its prompt had tools, and the model was asked without them.
ALTER TABLE attempts ADD COLUMN lacked_tools INTEGER NOT NULL DEFAULT 0;

-- The studies that the folder held before. Cells of the present one have the study 0.
CREATE TABLE studies (id INTEGER PRIMARY KEY, design TEXT NOT NULL);
ALTER TABLE cells ADD COLUMN study INTEGER NOT NULL DEFAULT 0;

-- A label rests on the whole finding. An override still holds for all findings of a claim.
ALTER TABLE labels RENAME TO labels_of_claims;
CREATE TABLE labels (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  defects TEXT NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (job, position)
) WITHOUT ROWID;
INSERT INTO labels SELECT job, position, defects, reason FROM findings JOIN labels_of_claims USING (claim);
DROP TABLE labels_of_claims;

-- Whether a finding is the bug that a pair describes. `same` is null until the judge in the notes
-- has answered.
CREATE TABLE judgements (
  id INTEGER PRIMARY KEY,
  description INTEGER NOT NULL REFERENCES texts,
  finding INTEGER NOT NULL REFERENCES texts,
  job INTEGER REFERENCES jobs,
  same INTEGER,
  reason TEXT NOT NULL DEFAULT '',
  override INTEGER,
  UNIQUE (description, finding)
);
-- The findings that each stands for.
CREATE TABLE judged (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  description INTEGER NOT NULL REFERENCES texts,
  judgement INTEGER NOT NULL REFERENCES judgements,
  PRIMARY KEY (job, position, description)
);
)sql";

constexpr std::array kMigrations{kVersion1, kVersion2, kVersion3};

}  // namespace

std::span<const char* const> migrations() { return kMigrations; }

}  // namespace solassay::store
