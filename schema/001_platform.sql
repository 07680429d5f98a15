-- General (ge_), identity (id_) and repository (re_) tables.
--
-- A migration may be cut off and run again, so each statement must be safe to repeat.
-- Times are milliseconds since 1970 in UTC. Text compares byte by byte, with no padding.

-- Counters that all servers share.
CREATE TABLE IF NOT EXISTS ge_counter (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  value BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

INSERT IGNORE INTO ge_counter (name, value) VALUES ('revision', 0);

-- When each cached subject last changed, by the counter 'revision'.
CREATE TABLE IF NOT EXISTS ge_revision (
  tenant VARCHAR(128) NOT NULL,
  subject VARCHAR(64) NOT NULL,
  revision BIGINT NOT NULL,
  PRIMARY KEY (tenant, subject),
  KEY by_revision (revision)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The numbers that running servers have leased for their ids.
CREATE TABLE IF NOT EXISTS ge_server (
  number INT NOT NULL PRIMARY KEY,
  holder CHAR(36) NOT NULL,
  leased_until_ms BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS ge_idempotency (
  id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  request CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  status SMALLINT NOT NULL,
  body MEDIUMTEXT,
  created_at_ms BIGINT NOT NULL,
  KEY by_age (created_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Files, in parts.
CREATE TABLE IF NOT EXISTS ge_content (
  id BIGINT NOT NULL,
  part INT NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  bytes MEDIUMBLOB NOT NULL,
  PRIMARY KEY (id, part)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Changes to users, roles, models and other settings. Rows are only ever added. A tenant's rows
-- form a chain by `seq`, sealed like the operations of an instance.
CREATE TABLE IF NOT EXISTS ge_audit_log (
  tenant VARCHAR(128) NOT NULL,
  id BIGINT NOT NULL,
  at_ms BIGINT NOT NULL,
  actor VARCHAR(128),
  via VARCHAR(128),
  action VARCHAR(64) NOT NULL,
  subject VARCHAR(255),
  details MEDIUMTEXT,
  seq BIGINT NOT NULL,
  key_id INT NOT NULL,
  seal CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  PRIMARY KEY (tenant, id),
  UNIQUE KEY by_seq (tenant, seq),
  KEY by_subject (tenant, subject, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The head of each tenant's chain in ge_audit_log. Its row is the lock for adding to the chain.
CREATE TABLE IF NOT EXISTS ge_audit_head (
  tenant VARCHAR(128) NOT NULL PRIMARY KEY,
  seq BIGINT NOT NULL,
  seal CHAR(64) CHARACTER SET ascii COLLATE ascii_bin
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Every change to a tenant's people first writes `revision`, so such changes run one at a time.
CREATE TABLE IF NOT EXISTS id_tenant (
  id VARCHAR(128) NOT NULL PRIMARY KEY,
  name VARCHAR(255) NOT NULL,
  is_disabled BOOLEAN NOT NULL DEFAULT FALSE,
  revision BIGINT NOT NULL DEFAULT 0,
  created_at_ms BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- People and service accounts. Nobody is deleted, since the audit trail names them.
CREATE TABLE IF NOT EXISTS id_user (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  email VARCHAR(255),
  language VARCHAR(8),
  password_hash VARCHAR(128),
  roles SET('designer', 'auditor', 'admin', 'service') NOT NULL DEFAULT '',
  is_service_account BOOLEAN NOT NULL DEFAULT FALSE,
  manager VARCHAR(128),
  department VARCHAR(128),
  has_left BOOLEAN NOT NULL DEFAULT FALSE,
  substitute VARCHAR(128),
  away_from_ms BIGINT,
  away_until_ms BIGINT,
  created_at_ms BIGINT NOT NULL,
  PRIMARY KEY (tenant, id),
  KEY by_department (tenant, department),
  KEY by_email (tenant, email)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS id_group (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS id_membership (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  group_id VARCHAR(128) NOT NULL,
  PRIMARY KEY (tenant, user_id, group_id),
  KEY by_group (tenant, group_id, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS id_department (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  parent VARCHAR(128),
  head VARCHAR(128),
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A sign-in, or an API token, which has a name. Only the token's SHA-256 is kept.
CREATE TABLE IF NOT EXISTS id_token (
  id BIGINT NOT NULL PRIMARY KEY,
  digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  name VARCHAR(255),
  created_at_ms BIGINT NOT NULL,
  expires_at_ms BIGINT,
  UNIQUE KEY by_digest (digest),
  KEY by_user (tenant, user_id),
  KEY by_expiry (expires_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- One published file. `source` and `translated` are ids in ge_content, and equal when the engine
-- reads the file as it was sent. A withdrawn one is kept for the audit trails that name it.
CREATE TABLE IF NOT EXISTS re_deployment (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  file_name VARCHAR(255),
  profile VARCHAR(16) NOT NULL,
  comment TEXT,
  source BIGINT NOT NULL,
  translated BIGINT NOT NULL,
  published_by VARCHAR(128),
  published_at_ms BIGINT NOT NULL,
  has_diagram BOOLEAN NOT NULL,
  is_withdrawn BOOLEAN NOT NULL DEFAULT FALSE,
  KEY by_tenant (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What the versions of one process share.
CREATE TABLE IF NOT EXISTS re_process (
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  latest_version INT NOT NULL,
  is_suspended BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (tenant, process_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- One version of a process. Its model never changes.
CREATE TABLE IF NOT EXISTS re_definition (
  id VARCHAR(255) NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  version INT NOT NULL,
  deployment_id BIGINT NOT NULL,
  name MEDIUMTEXT,
  description MEDIUMTEXT,
  category MEDIUMTEXT,
  is_sound BOOLEAN NOT NULL,
  is_suspended BOOLEAN NOT NULL DEFAULT FALSE,
  UNIQUE KEY by_version (tenant, process_key, version),
  KEY by_deployment (deployment_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
