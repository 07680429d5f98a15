-- Who looks after a process. `stewards` is {owners, readers, editors}, as in the API.
-- `hidden_from_readers` lists variables and columns, and is renewed by each publication.
CREATE TABLE IF NOT EXISTS re_access (
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  stewards MEDIUMTEXT,
  hidden_from_readers MEDIUMTEXT,
  PRIMARY KEY (tenant, process_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- A person's saved views of a process's records. `query` has the parameters of the table.
CREATE TABLE IF NOT EXISTS ge_view (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  name VARCHAR(100) NOT NULL,
  query MEDIUMTEXT NOT NULL,
  PRIMARY KEY (tenant, user_id, process_key, name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The applicant's department at the submission, and empty for none. It is NULL until an older
-- request has been indexed.
ALTER TABLE hi_process ADD COLUMN IF NOT EXISTS department VARCHAR(128);

-- The index of fields: one row for each field or column that holds something. `field` is a digest of
-- tenant, process key, process and name. `value` sorts as the values do, and is NULL for what cannot
-- be compared. `amount` is a number, or the milliseconds of a date and time. `words` is what a search
-- looks through, in lower case.
CREATE TABLE IF NOT EXISTS hi_field (
  instance_id BIGINT NOT NULL,
  field BIGINT NOT NULL,
  process INT NOT NULL,
  name TEXT NOT NULL,
  value VARCHAR(120),
  amount DECIMAL(60, 20),
  words MEDIUMTEXT NOT NULL,
  PRIMARY KEY (instance_id, field),
  KEY by_value (field, value, instance_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What stands at each place in the words of a field, title or business key, so that a search reads
-- only the requests that may have its word. `scope` is a digest of the tenant.
CREATE TABLE IF NOT EXISTS hi_term (
  instance_id BIGINT NOT NULL,
  field BIGINT NOT NULL,
  term VARCHAR(8) NOT NULL,
  scope INT NOT NULL,
  PRIMARY KEY (instance_id, field, term),
  KEY by_term (scope, term)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- It has its one row while older requests are being indexed, the newest first.
CREATE TABLE IF NOT EXISTS ge_indexing (
  id INT NOT NULL PRIMARY KEY,
  next_instance BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Also after an archive is put back:
REPLACE INTO ge_indexing (id, next_instance)
SELECT 1, instance_id FROM hi_process WHERE department IS NULL ORDER BY instance_id DESC LIMIT 1
