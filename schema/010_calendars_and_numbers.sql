-- A tenant's time zone and working calendar, as PUT /calendar takes them. `revision` counts the
-- changes, each of which is in ge_audit_log; an operation that read the calendar names it.
CREATE TABLE IF NOT EXISTS id_calendar (
  tenant VARCHAR(128) NOT NULL PRIMARY KEY,
  revision INT NOT NULL,
  document MEDIUMTEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The last count of a process's bf:number. `period` is the date part, which may be empty.
CREATE TABLE IF NOT EXISTS ge_serial_number (
  tenant VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  period VARCHAR(255) NOT NULL,
  last_count BIGINT NOT NULL,
  PRIMARY KEY (tenant, process_key, period)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What a person has filled in and not yet submitted. Only they can read it.
CREATE TABLE IF NOT EXISTS ge_unsent_request (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  process_key VARCHAR(200) NOT NULL,
  name VARCHAR(255),
  business_key VARCHAR(255),
  saved_at_ms BIGINT NOT NULL,
  variables MEDIUMTEXT NOT NULL,
  PRIMARY KEY (tenant, user_id, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
