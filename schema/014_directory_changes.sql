-- Groups and departments are noted as people are, so that a change to one loads no whole directory.
ALTER TABLE id_change
  CHANGE COLUMN IF EXISTS user_id id VARCHAR(128) NOT NULL,
  ADD COLUMN IF NOT EXISTS kind ENUM('user', 'group', 'department') NOT NULL DEFAULT 'user';

ALTER TABLE id_change DROP PRIMARY KEY, ADD PRIMARY KEY (tenant, kind, id);

-- So that an endpoint's backlog is counted, and its failure found, without reading the rows.
ALTER TABLE ru_outbox ADD KEY IF NOT EXISTS by_attempts (tenant, endpoint, is_dead, attempts);
