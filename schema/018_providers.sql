-- Connections to systems that know a tenant's people. `settings` is encrypted JSON. The rest tells
-- of the sync: what is asked for, who holds it until when, and the report of the last.
CREATE TABLE IF NOT EXISTS id_provider (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(32) NOT NULL,
  name VARCHAR(255) NOT NULL,
  kind VARCHAR(32) NOT NULL,
  settings MEDIUMTEXT NOT NULL,
  signs_on BOOLEAN NOT NULL,
  sends_notices BOOLEAN NOT NULL,
  sync_hours INT NOT NULL,
  sync_order TEXT,
  sync_held_until_ms BIGINT NOT NULL DEFAULT 0,
  synced_at_ms BIGINT NOT NULL DEFAULT 0,
  sync_report MEDIUMTEXT,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Which user or department a provider means by each of its own ids. A sync brings back only
-- those whom it has itself marked as having left.
CREATE TABLE IF NOT EXISTS id_subject (
  tenant VARCHAR(128) NOT NULL,
  provider VARCHAR(32) NOT NULL,
  kind ENUM('user', 'department') NOT NULL,
  subject VARCHAR(255) NOT NULL,
  local_id VARCHAR(128) NOT NULL,
  left_by_sync BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (tenant, provider, kind, subject),
  UNIQUE KEY by_local_id (tenant, kind, local_id, provider)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Sign-ons whose browser is away at the provider, by the digest of their state.
CREATE TABLE IF NOT EXISTS id_sign_on (
  digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  provider VARCHAR(32) NOT NULL,
  next_page VARCHAR(1000) NOT NULL,
  expires_at_ms BIGINT NOT NULL,
  KEY by_age (expires_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
