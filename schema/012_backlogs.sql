-- The people who have changed since the servers last had to load their tenant's whole directory.
CREATE TABLE IF NOT EXISTS id_change (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  PRIMARY KEY (tenant, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A notice for too many people to be put in the outbox by its command. Its recipients are taken in
-- the order of their ids, and `last_user` is the last who has been served.
CREATE TABLE IF NOT EXISTS ru_broadcast (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  last_user VARCHAR(128) NOT NULL DEFAULT '',
  document MEDIUMTEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- So that one endpoint's or topic's backlog is not read for another's.
ALTER TABLE ru_wait
  ADD KEY IF NOT EXISTS by_lane (kind, is_dead, is_suspended, tenant, name, due_at_ms);
