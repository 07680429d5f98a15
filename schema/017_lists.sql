-- A list of the company's, such as its suppliers. `list_columns` is [{id, type, name}]. Every change
-- to it or to its rows adds to `revision`, and so waits for the one before.
CREATE TABLE IF NOT EXISTS ge_list (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  list_columns TEXT NOT NULL,
  revision BIGINT NOT NULL,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- `cells` is {column: value}, without the empty ones. `label` is what a form shows for the row.
CREATE TABLE IF NOT EXISTS ge_list_row (
  tenant VARCHAR(128) NOT NULL,
  list_id VARCHAR(128) NOT NULL,
  row_key VARCHAR(128) NOT NULL,
  label TEXT NOT NULL,
  cells MEDIUMTEXT NOT NULL,
  PRIMARY KEY (tenant, list_id, row_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A list whose rows a published form offers, so that everybody may search their keys and labels.
CREATE TABLE IF NOT EXISTS re_offered_list (
  tenant VARCHAR(128) NOT NULL,
  list_id VARCHAR(128) NOT NULL,
  PRIMARY KEY (tenant, list_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The value of a unique field that a running or completed request holds. `id` is a digest of the
-- tenant, the process's key, the field and the value. The row stays when its request is archived.
-- While that request is being changed, `heir` is the process of the change that has the value too,
-- and gets the row on completion.
CREATE TABLE IF NOT EXISTS ge_unique_value (
  id CHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  instance_id BIGINT NOT NULL,
  process INT NOT NULL,
  heir INT,
  KEY by_instance (instance_id, process)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
