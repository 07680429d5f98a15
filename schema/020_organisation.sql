-- `files_for` has the ids of those for whom this person may file requests, with commas between.
ALTER TABLE id_user
  ADD COLUMN IF NOT EXISTS mobile VARCHAR(32),
  ADD COLUMN IF NOT EXISTS title VARCHAR(255),
  ADD COLUMN IF NOT EXISTS files_for MEDIUMTEXT,
  ADD KEY IF NOT EXISTS by_name (tenant, name);

-- A person's departments beside the one in id_user.
CREATE TABLE IF NOT EXISTS id_affiliation (
  tenant VARCHAR(128) NOT NULL,
  user_id VARCHAR(128) NOT NULL,
  department VARCHAR(128) NOT NULL,
  PRIMARY KEY (tenant, user_id, department),
  KEY by_department (tenant, department, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- {post: [user]}, or NULL for none.
ALTER TABLE id_department ADD COLUMN IF NOT EXISTS posts MEDIUMTEXT;

-- For whom, and for which of their departments, it is being filled in.
ALTER TABLE ge_unsent_request
  ADD COLUMN IF NOT EXISTS applicant VARCHAR(128),
  ADD COLUMN IF NOT EXISTS department VARCHAR(128);
