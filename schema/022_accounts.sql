-- A one-time link to set a password. Only its secret's SHA-256 is kept. `account_digest` is that of
-- the user's password hash and e-mail address, so a change to either ends the link.
CREATE TABLE IF NOT EXISTS id_link (
  digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  account_digest CHAR(64) NOT NULL,
  expires_at_ms BIGINT NOT NULL,
  KEY by_user (tenant, user_id),
  KEY by_expiry (expires_at_ms)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Wrong passwords, counted by the digest of a user, an address or both.
CREATE TABLE IF NOT EXISTS id_attempt (
  digest CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  tries_left INT NOT NULL,
  until_ms BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A person's TOTP secret, encrypted. `last_step` is the time step of the last code that was taken.
CREATE TABLE IF NOT EXISTS id_second_factor (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  secret VARCHAR(255) NOT NULL,
  is_confirmed BOOLEAN NOT NULL DEFAULT FALSE,
  last_step BIGINT NOT NULL DEFAULT 0,
  failure_count INT NOT NULL DEFAULT 0,
  waits_until_ms BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (tenant, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

ALTER TABLE id_token ADD COLUMN IF NOT EXISTS has_given_code BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE id_tenant
  ADD COLUMN IF NOT EXISTS admins_need_second_factor BOOLEAN NOT NULL DEFAULT FALSE;
