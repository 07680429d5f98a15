-- A copy of a large document of ru_instance in parts, so that a list reads only those that it shows.
-- It counts only while the `seal` of part 0 is the instance's.
CREATE TABLE IF NOT EXISTS ru_excerpt (
  instance_id BIGINT NOT NULL,
  part INT NOT NULL,
  seal CHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
  document MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, part)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- False where the trail is known to hold no migration, and so need not be searched for one.
ALTER TABLE hi_process ADD COLUMN IF NOT EXISTS may_have_moved BOOLEAN NOT NULL DEFAULT TRUE;

-- Lists of requests, which need not pass over the instances that these have called.
ALTER TABLE hi_process
  ADD KEY IF NOT EXISTS roots_by_tenant (tenant, number, instance_id),
  DROP KEY IF EXISTS by_initiator,
  ADD KEY by_initiator (tenant, initiator, number, instance_id);

-- Tasks of one step and name have one `step`, so that a list can skip all but the first.
ALTER TABLE ru_task
  ADD COLUMN IF NOT EXISTS step CHAR(32) CHARACTER SET ascii COLLATE ascii_bin AS (MD5(CONCAT_WS(
    ' ', JSON_VALUE(document, '$.activity'), JSON_VALUE(document, '$.name')))) STORED,
  ADD KEY IF NOT EXISTS by_step (instance_id, step, process);
