-- What only Flowable's routes and views need.

-- The nodes and flows of a definition, since SQL cannot read a model. `start_position` is the place
-- of a start event among those of the process.
CREATE TABLE IF NOT EXISTS re_activity (
  definition_id VARCHAR(255) NOT NULL,
  id VARCHAR(255) NOT NULL,
  type VARCHAR(64) NOT NULL,
  name VARCHAR(255),
  is_join BOOLEAN NOT NULL DEFAULT FALSE,
  terminates BOOLEAN NOT NULL DEFAULT FALSE,
  multi_instance ENUM('parallel', 'sequential'),
  element_variable VARCHAR(255),
  index_variable VARCHAR(255),
  start_position INT,
  event_name VARCHAR(255),
  form_key VARCHAR(255),
  PRIMARY KEY (definition_id, id),
  KEY by_start (definition_id, start_position)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- The users and groups whom a model names as those who may start it.
CREATE TABLE IF NOT EXISTS re_starter (
  definition_id VARCHAR(255) NOT NULL,
  is_group BOOLEAN NOT NULL,
  principal VARCHAR(128) NOT NULL,
  PRIMARY KEY (definition_id, is_group, principal)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What Flowable calls a deployment: the files of one upload.
CREATE TABLE IF NOT EXISTS re_bundle (
  id BIGINT NOT NULL PRIMARY KEY,
  tenant VARCHAR(128) NOT NULL,
  name VARCHAR(255) NOT NULL,
  bundle_key VARCHAR(255),
  deployed_at_ms BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- `content` is an id in ge_content. A model has a `deployment_id`.
CREATE TABLE IF NOT EXISTS re_bundle_file (
  bundle_id BIGINT NOT NULL,
  name VARCHAR(255) NOT NULL,
  content BIGINT NOT NULL,
  deployment_id BIGINT,
  PRIMARY KEY (bundle_id, name),
  UNIQUE KEY by_deployment (deployment_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS id_user_name (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  first_name VARCHAR(255),
  last_name VARCHAR(255),
  has_display_name BOOLEAN NOT NULL,
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS id_group_type (
  tenant VARCHAR(128) NOT NULL,
  id VARCHAR(128) NOT NULL,
  type VARCHAR(255),
  PRIMARY KEY (tenant, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- Closed tasks that a client has deleted from Flowable's history. The audit trail keeps them.
CREATE TABLE IF NOT EXISTS hi_hidden_task (
  instance_id BIGINT NOT NULL,
  number INT NOT NULL,
  PRIMARY KEY (instance_id, number)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;

-- What `backflow adopt` has brought over. Two servers may use the same ids, so the time of the
-- deployment or the start belongs to the key. `comments` are an instance's past comments until all
-- of them are in its audit trail.
CREATE TABLE IF NOT EXISTS ge_adoption (
  tenant VARCHAR(128) NOT NULL,
  kind ENUM('definition', 'instance') NOT NULL,
  source_id VARCHAR(255) NOT NULL,
  source_time_ms BIGINT NOT NULL,
  local_id VARCHAR(255) NOT NULL,
  comments MEDIUMTEXT,
  comments_recorded INT NOT NULL DEFAULT 0,
  instance_id BIGINT AS (IF(kind = 'instance', CAST(local_id AS SIGNED), NULL)) STORED,
  PRIMARY KEY (tenant, kind, source_id, source_time_ms),
  KEY by_instance (tenant, instance_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin;
