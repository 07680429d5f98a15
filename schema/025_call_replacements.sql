-- What takes the place of a call to Java in every file that has it. `id` is a digest of the call,
-- and `variable` is that of a worker's answer, which no two calls share.
CREATE TABLE IF NOT EXISTS re_call_replacement (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(64) NOT NULL,
  java_call TEXT NOT NULL,
  rule TEXT,
  formula TEXT,
  worker TEXT,
  variable VARCHAR(128),
  saved_by VARCHAR(128),
  saved_at_ms BIGINT NOT NULL,
  PRIMARY KEY (tenant, id),
  KEY by_variable (tenant, variable)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
