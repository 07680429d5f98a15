-- Ended root instances that a client has deleted from Flowable's history. The audit trail keeps them.
CREATE TABLE IF NOT EXISTS hi_hidden_instance (
  instance_id BIGINT NOT NULL PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
