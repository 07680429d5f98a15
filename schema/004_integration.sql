-- Messages and signals coming in, and events going out.

-- The message and signal start events of each process's latest version.
CREATE TABLE IF NOT EXISTS re_start_event (
  tenant VARCHAR(128) NOT NULL,
  kind ENUM('message', 'signal') NOT NULL,
  name VARCHAR(255) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  PRIMARY KEY (tenant, kind, name, process_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- One row for each message name and key, whose digest is `id`. Subscribing and buffering both write
-- it, so they run one after the other, and the later sees the earlier. It also remembers who
-- subscribed last.
CREATE TABLE IF NOT EXISTS ru_correlation (
  id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  revision BIGINT NOT NULL DEFAULT 0,
  instance_id BIGINT,
  process_key VARCHAR(200),
  touched_at_ms BIGINT NOT NULL,
  KEY by_age (touched_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The inbox: messages that came early, and what models have thrown. `due_at_ms` is when to look at
-- one again: at once when a wait has appeared, and otherwise when it expires. A dead letter has a
-- `failure` instead.
CREATE TABLE IF NOT EXISTS ru_message (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  kind ENUM('message', 'signal', 'unreadable') NOT NULL,
  correlation CHAR(32) CHARACTER SET ascii COLLATE ascii_bin,
  process_key VARCHAR(200),
  due_at_ms BIGINT,
  failure MEDIUMTEXT,
  document MEDIUMTEXT NOT NULL,
  is_dead BOOLEAN AS (due_at_ms IS NULL) STORED,
  KEY by_correlation (correlation, is_dead),
  KEY by_due (kind, due_at_ms),
  KEY by_tenant (tenant, is_dead)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- How many messages and signals a loop of processes has thrown. `id` is that of the message whose
-- name came round again.
CREATE TABLE IF NOT EXISTS ru_message_loop (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  thrown BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The message ids that have been seen. `id` is a digest of tenant, name and message id, and
-- `message` is the row that it has, or had, in ru_message.
CREATE TABLE IF NOT EXISTS hi_message_receipt (
  id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  message BIGINT NOT NULL,
  expires_at_ms BIGINT NOT NULL,
  KEY by_expiry (expires_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Where service tasks and events may be sent: a URL, or a broker of the configuration file.
-- `events` is a JSON array of patterns, and `headers` a JSON object.
CREATE TABLE IF NOT EXISTS re_endpoint (
  tenant VARCHAR(128) NOT NULL,
  name VARCHAR(128) NOT NULL,
  url TEXT,
  broker VARCHAR(128),
  destination VARCHAR(255),
  secret VARCHAR(255) NOT NULL,
  headers TEXT NOT NULL,
  events TEXT NOT NULL,
  timeout_ms INT NOT NULL,
  is_paused BOOLEAN NOT NULL,
  PRIMARY KEY (tenant, name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Events and mail that are still to be sent. The rows of one endpoint and `stream` (an instance) go
-- in the order of `seq` and `id`. `due_at_ms` is the next try or the end of a sender's `claim`, and
-- NULL for a dead letter. The rows far back in a stream have a later time until their turn comes.
CREATE TABLE IF NOT EXISTS ru_outbox (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  endpoint VARCHAR(128) NOT NULL,
  stream BIGINT NOT NULL,
  seq INT NOT NULL,
  due_at_ms BIGINT,
  claim BIGINT,
  attempts INT NOT NULL DEFAULT 0,
  failure MEDIUMTEXT,
  body MEDIUMTEXT NOT NULL,
  is_dead BOOLEAN AS (due_at_ms IS NULL) STORED,
  KEY by_due (tenant, endpoint, due_at_ms),
  KEY by_stream (tenant, endpoint, stream, is_dead, seq),
  KEY by_stream_due (tenant, endpoint, stream, is_dead, due_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
