-- Models that are being drawn.

-- `content` is an id in ge_content. A save names the `revision` that it replaces, and
-- `base_version` is the published version that the drawing began from, or 0.
CREATE TABLE IF NOT EXISTS re_draft (
  tenant VARCHAR(128) NOT NULL,
  id BIGINT NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  name VARCHAR(255),
  base_key VARCHAR(200),
  base_version INT NOT NULL,
  revision INT NOT NULL,
  content BIGINT NOT NULL,
  import_report BIGINT,
  created_by VARCHAR(128),
  saved_by VARCHAR(128),
  saved_at_ms BIGINT NOT NULL,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
