-- Runtime (ru_) and history (hi_) tables. Runtime rows are deleted when their instance ends.
--
-- A record is known by its root instance and its number there. The API's id joins the two with a
-- hyphen. A `document` is the engine's stored form; the other columns are for searching.

-- The live state of a running instance, with the instances that it has called. Its row is the lock
-- that every command takes. `seal` is the head of its chain of operations.
CREATE TABLE IF NOT EXISTS ru_instance (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  seal CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  document MEDIUMTEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The same, once it has ended.
CREATE TABLE IF NOT EXISTS hi_instance LIKE ru_instance;

-- Keeps a second instance from starting. `id` is a digest of tenant, process and business key.
CREATE TABLE IF NOT EXISTS ru_business_key (
  id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  instance_id BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- One root instance (number 1) or called instance, running or ended. A called instance leaves its
-- root's document when it ends, so `final_view` keeps what the API shows of it, and
-- `final_document` its last state. The instance behind a Flowable client's stand-alone task has no
-- `api_id`, since that client knows of no instance.
CREATE TABLE IF NOT EXISTS hi_process (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  definition_id VARCHAR(255) NOT NULL,
  calling_process INT,
  calling_execution INT,
  business_key VARCHAR(255),
  name TEXT,
  initiator VARCHAR(128),
  status ENUM('in-review', 'returned', 'suspended', 'completed', 'refused', 'cancelled') NOT NULL,
  started_at_ms BIGINT NOT NULL,
  ended_at_ms BIGINT,
  start_activity_id TEXT,
  end_activity_id TEXT,
  end_reason TEXT,
  ended_by VARCHAR(128),
  final_view LONGTEXT,
  final_document MEDIUMTEXT,
  api_id VARCHAR(32) AS (
    IF(process_key = 'backflow-task', NULL, CONCAT_WS('-', instance_id, NULLIF(number, 1)))) STORED,
  PRIMARY KEY (instance_id, number),
  KEY by_api_id (api_id),
  KEY by_tenant (tenant, instance_id, number),
  KEY by_process (tenant, process_key, instance_id, number),
  KEY by_status (tenant, status, instance_id, number),
  KEY by_initiator (tenant, initiator, instance_id, number),
  KEY by_business_key (tenant, business_key, instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Who takes part in an instance, and so may see it. `hidden` lists the variables that their step
-- hides, and `number` tells such steps apart; it is 0 where nothing is hidden.
CREATE TABLE IF NOT EXISTS hi_participant (
  tenant VARCHAR(128) NOT NULL,
  is_group BOOLEAN NOT NULL,
  principal VARCHAR(128) NOT NULL,
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  hidden MEDIUMTEXT,
  PRIMARY KEY (tenant, is_group, principal, instance_id, number),
  KEY by_instance (instance_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The readers to whom an instance was copied, and when that first happened.
CREATE TABLE IF NOT EXISTS hi_copy (
  tenant VARCHAR(128) NOT NULL,
  reader VARCHAR(128) NOT NULL,
  instance_id BIGINT NOT NULL,
  copied_at_ms BIGINT NOT NULL,
  PRIMARY KEY (tenant, reader, instance_id),
  KEY by_instance (instance_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Open tasks. A paused one waits for an added signer, and is in no inbox.
CREATE TABLE IF NOT EXISTS ru_task (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  process INT NOT NULL,
  assignee VARCHAR(128),
  is_paused BOOLEAN NOT NULL,
  created_at_ms BIGINT NOT NULL,
  document MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, number),
  KEY by_assignee (tenant, assignee, created_at_ms, instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The users and groups to whom an open task is offered, while nobody has claimed it.
CREATE TABLE IF NOT EXISTS ru_candidate (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  is_group BOOLEAN NOT NULL,
  principal VARCHAR(128) NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  created_at_ms BIGINT NOT NULL,
  PRIMARY KEY (instance_id, number, is_group, principal),
  KEY by_principal (tenant, is_group, principal, created_at_ms, instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Closed tasks. `decided_by` is set only where a person gave the decision.
CREATE TABLE IF NOT EXISTS hi_task (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  process INT NOT NULL,
  round INT NOT NULL,
  activity_id TEXT NOT NULL,
  decision VARCHAR(16) NOT NULL,
  decided_by VARCHAR(128),
  created_at_ms BIGINT NOT NULL,
  ended_at_ms BIGINT NOT NULL,
  document MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, number),
  KEY by_decider (tenant, decided_by, ended_at_ms, instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Each entry into a user task, with its participant snapshot.
CREATE TABLE IF NOT EXISTS hi_round (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  process INT,
  decision VARCHAR(16),
  ended_at_ms BIGINT,
  document MEDIUMTEXT,
  PRIMARY KEY (instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Timers, subscriptions and jobs. `due_at_ms` is when a timer or job is next to be tried, and NULL
-- for a subscription. One that has failed too often is a dead letter.
CREATE TABLE IF NOT EXISTS ru_wait (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  kind ENUM('timer', 'message', 'signal', 'worker', 'endpoint') NOT NULL,
  process INT NOT NULL,
  execution INT NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  activity_id TEXT NOT NULL,
  name VARCHAR(255),
  correlation_key VARCHAR(255),
  created_at_ms BIGINT NOT NULL,
  due_at_ms BIGINT,
  attempts_left INT NOT NULL,
  is_suspended BOOLEAN NOT NULL DEFAULT FALSE,
  is_dead BOOLEAN NOT NULL DEFAULT FALSE,
  locked_by VARCHAR(255),
  last_error TEXT,
  PRIMARY KEY (instance_id, number),
  KEY by_due (kind, is_dead, is_suspended, due_at_ms),
  KEY by_name (tenant, kind, name, correlation_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The audit trail: one row for each command. Rows are only ever added. `record` is the Operation
-- of the API, and `trail` the visits that it closed or undid. `evidence` has fingerprints of the rows
-- that it wrote. `seal` is a hash of all three and of the chain before, keyed with the secret that
-- `key_id` names. `id` tells whether a commit whose reply was lost has taken place.
CREATE TABLE IF NOT EXISTS hi_operation (
  instance_id BIGINT NOT NULL,
  seq INT NOT NULL,
  id BIGINT NOT NULL,
  action VARCHAR(32) NOT NULL,
  changes_variables BOOLEAN NOT NULL,
  key_id INT NOT NULL,
  seal CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  record MEDIUMTEXT NOT NULL,
  trail MEDIUMTEXT,
  evidence MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, seq)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Files that people have added to an instance. `id` is that of the bytes in ge_content.
CREATE TABLE IF NOT EXISTS hi_attachment (
  instance_id BIGINT NOT NULL,
  id BIGINT NOT NULL,
  name VARCHAR(255) NOT NULL,
  size BIGINT NOT NULL,
  sha256 CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  added_by VARCHAR(128) NOT NULL,
  added_at_ms BIGINT NOT NULL,
  PRIMARY KEY (instance_id, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Bytes in ge_content that have been uploaded, but are not yet an attachment.
CREATE TABLE IF NOT EXISTS ge_upload (
  id BIGINT NOT NULL PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The timer start events of each process's latest version, by their place among its start events.
CREATE TABLE IF NOT EXISTS ru_start_timer (
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  position INT NOT NULL,
  definition_id VARCHAR(255) NOT NULL,
  due_at_ms BIGINT NOT NULL,
  fired_count INT NOT NULL,
  PRIMARY KEY (tenant, process_key, position),
  KEY by_due (due_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Variables' values that are too large for an instance's document, by their SHA-256.
CREATE TABLE IF NOT EXISTS hi_value (
  instance_id BIGINT NOT NULL,
  digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  value MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, digest)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
