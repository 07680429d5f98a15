-- Ledgers, such as annual leave or budgets.
CREATE TABLE IF NOT EXISTS ge_ledger (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The sums of an account's entries. Whoever adds an entry holds this row's lock.
CREATE TABLE IF NOT EXISTS ge_ledger_account (
  tenant VARCHAR(128) NOT NULL,
  ledger VARCHAR(128) NOT NULL,
  account VARCHAR(200) NOT NULL,
  granted DECIMAL(34, 6) NOT NULL,
  reserved DECIMAL(34, 6) NOT NULL,
  spent DECIMAL(34, 6) NOT NULL,
  PRIMARY KEY (tenant, ledger, account)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What was added to those sums: by a grant, or by a command on the request `request_id`. Rows are
-- only added, and stay when their request is archived or erased.
CREATE TABLE IF NOT EXISTS ge_ledger_entry (
  tenant VARCHAR(128) NOT NULL,
  ledger VARCHAR(128) NOT NULL,
  account VARCHAR(200) NOT NULL,
  id BIGINT NOT NULL,
  at_ms BIGINT NOT NULL,
  actor VARCHAR(128),
  granted DECIMAL(34, 6) NOT NULL,
  reserved DECIMAL(34, 6) NOT NULL,
  spent DECIMAL(34, 6) NOT NULL,
  request_id BIGINT,
  comment TEXT,
  PRIMARY KEY (tenant, ledger, account, id),
  KEY by_request (request_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

ALTER TABLE hi_process MODIFY status
  ENUM('in-review', 'returned', 'suspended', 'completed', 'refused', 'cancelled', 'voided') NOT NULL;
