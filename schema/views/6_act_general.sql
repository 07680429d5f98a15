-- Read-only views with the names and columns of Flowable's tables, for reports. MariaDB refuses to
-- write through a UNION, a temporary table or a derived one. It still merges a derived table into a
-- query, so `(SELECT * FROM …)` here costs nothing and keeps the indexes in use.

CREATE OR REPLACE VIEW ACT_RE_DEPLOYMENT AS
SELECT CONCAT(id) AS ID_, name AS NAME_, NULL AS CATEGORY_, bundle_key AS KEY_,
  tenant_id AS TENANT_ID_, FROM_UNIXTIME(deployed_at_ms / 1000) AS DEPLOY_TIME_,
  NULL AS DERIVED_FROM_, NULL AS DERIVED_FROM_ROOT_, CONCAT(id) AS PARENT_DEPLOYMENT_ID_,
  NULL AS ENGINE_VERSION_
FROM fl_deployment;

CREATE OR REPLACE VIEW ACT_RE_PROCDEF AS
SELECT id AS ID_, 1 AS REV_, category AS CATEGORY_, name AS NAME_, process_key AS KEY_,
  version AS VERSION_, CONCAT(deployment_id) AS DEPLOYMENT_ID_, resource_name AS RESOURCE_NAME_,
  NULL AS DGRM_RESOURCE_NAME_, description AS DESCRIPTION_, has_start_form AS HAS_START_FORM_KEY_,
  has_diagram AS HAS_GRAPHICAL_NOTATION_, 1 + is_suspended AS SUSPENSION_STATE_,
  tenant_id AS TENANT_ID_, NULL AS ENGINE_VERSION_, NULL AS DERIVED_FROM_,
  NULL AS DERIVED_FROM_ROOT_, 0 AS DERIVED_VERSION_
FROM (SELECT * FROM fl_definition) read_only;

-- The designer's drafts.
CREATE OR REPLACE ALGORITHM = TEMPTABLE VIEW ACT_RE_MODEL AS
SELECT CONCAT(id) AS ID_, revision AS REV_, name AS NAME_, process_key AS KEY_, NULL AS CATEGORY_,
  NULL AS CREATE_TIME_, FROM_UNIXTIME(saved_at_ms / 1000) AS LAST_UPDATE_TIME_,
  base_version + 1 AS VERSION_, NULL AS META_INFO_, NULL AS DEPLOYMENT_ID_,
  CONCAT(content) AS EDITOR_SOURCE_VALUE_ID_, NULL AS EDITOR_SOURCE_EXTRA_VALUE_ID_,
  IF(tenant = 'default', '', tenant) AS TENANT_ID_
FROM re_draft;

CREATE OR REPLACE VIEW fl_file AS
SELECT content, name, CONCAT(deployment_id) AS deployment_id FROM fl_resource
UNION ALL SELECT content, 'source', NULL FROM re_draft
UNION ALL SELECT id, name, NULL FROM hi_attachment
  WHERE instance_id NOT IN (SELECT instance_id FROM hi_hidden_instance);

-- To read a file of more than 1 MiB whole, raise group_concat_max_len.
CREATE OR REPLACE VIEW ACT_GE_BYTEARRAY AS
SELECT CONCAT(content) AS ID_, 1 AS REV_, name AS NAME_, deployment_id AS DEPLOYMENT_ID_,
  (SELECT GROUP_CONCAT(bytes ORDER BY part SEPARATOR '') FROM ge_content WHERE id = content) AS BYTES_,
  0 AS GENERATED_
FROM fl_file;

CREATE OR REPLACE VIEW ACT_GE_PROPERTY AS
SELECT 'schema.version' AS NAME_, MAX(name) AS VALUE_, 1 AS REV_
FROM ge_migration WHERE name <> 'under way'
UNION ALL SELECT 'schema.history', GROUP_CONCAT(name ORDER BY name SEPARATOR ' '), 1
FROM ge_migration WHERE name <> 'under way';

CREATE OR REPLACE VIEW ACT_ID_USER AS
SELECT id AS ID_, 1 AS REV_, first_name AS FIRST_, last_name AS LAST_,
  display_name AS DISPLAY_NAME_, email AS EMAIL_, NULL AS PWD_, NULL AS PICTURE_ID_,
  tenant_id AS TENANT_ID_
FROM (SELECT * FROM fl_user) read_only;

CREATE OR REPLACE VIEW ACT_ID_GROUP AS
SELECT id AS ID_, 1 AS REV_, name AS NAME_, type AS TYPE_
FROM (SELECT * FROM fl_group) read_only;

CREATE OR REPLACE ALGORITHM = TEMPTABLE VIEW ACT_ID_MEMBERSHIP AS
SELECT m.user_id AS USER_ID_, m.group_id AS GROUP_ID_
FROM id_membership m JOIN fl_user u ON u.tenant = m.tenant AND u.id = m.user_id;

-- Roles.
CREATE OR REPLACE VIEW ACT_ID_PRIV AS
SELECT 'designer' AS ID_, 'designer' AS NAME_ UNION ALL SELECT 'auditor', 'auditor'
UNION ALL SELECT 'admin', 'admin' UNION ALL SELECT 'service', 'service';

CREATE OR REPLACE VIEW ACT_ID_PRIV_MAPPING AS
SELECT CONCAT_WS(':', u.tenant, u.id, role.ID_) AS ID_, role.ID_ AS PRIV_ID_, u.id AS USER_ID_,
  NULL AS GROUP_ID_
FROM (SELECT * FROM fl_user) u JOIN ACT_ID_PRIV role ON FIND_IN_SET(role.ID_, u.roles);
