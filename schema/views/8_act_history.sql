-- FROM_UNIXTIME ends in January 2038, so a later due date is counted on from there.
CREATE OR REPLACE VIEW ACT_HI_PROCINST AS
SELECT process_instance_id AS ID_, 1 AS REV_, process_instance_id AS PROC_INST_ID_,
  business_key AS BUSINESS_KEY_, definition_id AS PROC_DEF_ID_,
  FROM_UNIXTIME(started_at_ms / 1000) AS START_TIME_,
  FROM_UNIXTIME(ended_at_ms / 1000) AS END_TIME_, ended_at_ms - started_at_ms AS DURATION_,
  initiator AS START_USER_ID_, start_activity_id AS START_ACT_ID_, end_activity_id AS END_ACT_ID_,
  super_process_instance_id AS SUPER_PROCESS_INSTANCE_ID_, delete_reason AS DELETE_REASON_,
  tenant_id AS TENANT_ID_, name AS NAME_, NULL AS CALLBACK_ID_, NULL AS CALLBACK_TYPE_,
  NULL AS REFERENCE_ID_, NULL AS REFERENCE_TYPE_, NULL AS PROPAGATED_STAGE_INST_ID_,
  status AS BUSINESS_STATUS_
FROM (SELECT * FROM fl_process) read_only WHERE process_instance_id IS NOT NULL;

CREATE OR REPLACE VIEW ACT_HI_TASKINST AS
SELECT id AS ID_, 1 AS REV_, definition_id AS PROC_DEF_ID_, NULL AS TASK_DEF_ID_,
  activity_id AS TASK_DEF_KEY_, process_instance_id AS PROC_INST_ID_, execution_id AS EXECUTION_ID_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  NULL AS PROPAGATED_STAGE_INST_ID_,
  CASE WHEN ended_at_ms IS NULL THEN IF(claimed_at_ms IS NULL, 'created', 'claimed')
    ELSE IF(delete_reason IS NULL, 'completed', 'terminated') END AS STATE_,
  name AS NAME_, parent_task_id AS PARENT_TASK_ID_, description AS DESCRIPTION_, owner AS OWNER_,
  assignee AS ASSIGNEE_, FROM_UNIXTIME(created_at_ms / 1000) AS START_TIME_,
  NULL AS IN_PROGRESS_TIME_, NULL AS IN_PROGRESS_STARTED_BY_,
  FROM_UNIXTIME(claimed_at_ms / 1000) AS CLAIM_TIME_, NULL AS CLAIMED_BY_, NULL AS SUSPENDED_TIME_,
  NULL AS SUSPENDED_BY_, FROM_UNIXTIME(ended_at_ms / 1000) AS END_TIME_,
  decided_by AS COMPLETED_BY_, ended_at_ms - created_at_ms AS DURATION_,
  delete_reason AS DELETE_REASON_, priority AS PRIORITY_, NULL AS IN_PROGRESS_DUE_DATE_,
  IFNULL(FROM_UNIXTIME(due_at_ms / 1000),
    FROM_UNIXTIME(2147000000) + INTERVAL (due_at_ms - 2147000000000) * 1000 MICROSECOND) AS DUE_DATE_,
  form_key AS FORM_KEY_, category AS CATEGORY_,
  tenant_id AS TENANT_ID_, NULL AS LAST_UPDATED_TIME_
FROM (SELECT * FROM fl_task) read_only;

CREATE OR REPLACE VIEW ACT_HI_ACTINST AS
SELECT id AS ID_, 1 AS REV_, definition_id AS PROC_DEF_ID_, process_instance_id AS PROC_INST_ID_,
  execution_id AS EXECUTION_ID_, activity_id AS ACT_ID_, task_id AS TASK_ID_,
  called_instance_id AS CALL_PROC_INST_ID_, name AS ACT_NAME_, type AS ACT_TYPE_,
  assignee AS ASSIGNEE_, completed_by AS COMPLETED_BY_,
  FROM_UNIXTIME(started_at_ms / 1000) AS START_TIME_,
  FROM_UNIXTIME(ended_at_ms / 1000) AS END_TIME_, position AS TRANSACTION_ORDER_,
  ended_at_ms - started_at_ms AS DURATION_, delete_reason AS DELETE_REASON_, tenant_id AS TENANT_ID_
FROM fl_activity;

CREATE OR REPLACE VIEW ACT_HI_VARINST AS
SELECT id AS ID_, 1 AS REV_, process_instance_id AS PROC_INST_ID_, execution_id AS EXECUTION_ID_,
  task_id AS TASK_ID_, name AS NAME_, type AS VAR_TYPE_, NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_,
  NULL AS SCOPE_TYPE_, NULL AS BYTEARRAY_ID_, as_double AS DOUBLE_, as_long AS LONG_,
  as_text AS TEXT_, NULL AS TEXT2_, NULL AS META_INFO_, NULL AS CREATE_TIME_,
  NULL AS LAST_UPDATED_TIME_
FROM fl_stored_value WHERE changed_at_ms IS NULL;

CREATE OR REPLACE VIEW ACT_HI_DETAIL AS
SELECT id AS ID_, 'VariableUpdate' AS TYPE_, process_instance_id AS PROC_INST_ID_,
  execution_id AS EXECUTION_ID_, task_id AS TASK_ID_, NULL AS ACT_INST_ID_, name AS NAME_,
  type AS VAR_TYPE_, revision AS REV_, FROM_UNIXTIME(changed_at_ms / 1000) AS TIME_,
  NULL AS BYTEARRAY_ID_, as_double AS DOUBLE_, as_long AS LONG_, as_text AS TEXT_, NULL AS TEXT2_
FROM fl_stored_value WHERE changed_at_ms IS NOT NULL;

CREATE OR REPLACE VIEW ACT_HI_COMMENT AS
SELECT CONCAT(id) AS ID_, 'comment' AS TYPE_, FROM_UNIXTIME(at_ms / 1000) AS TIME_,
  author AS USER_ID_, task_id AS TASK_ID_, process_instance_id AS PROC_INST_ID_,
  'AddComment' AS ACTION_, message AS MESSAGE_, CAST(message AS BINARY) AS FULL_MSG_
FROM (SELECT * FROM fl_comment) read_only;

CREATE OR REPLACE VIEW ACT_HI_ATTACHMENT AS
SELECT CONCAT(a.id) AS ID_, 1 AS REV_, a.added_by AS USER_ID_, a.name AS NAME_,
  NULL AS DESCRIPTION_, NULL AS TYPE_, NULL AS TASK_ID_, p.process_instance_id AS PROC_INST_ID_,
  NULL AS URL_, CONCAT(a.id) AS CONTENT_ID_, FROM_UNIXTIME(a.added_at_ms / 1000) AS TIME_
FROM (SELECT * FROM fl_process) p
JOIN (SELECT * FROM hi_attachment WHERE NOT in_field) a ON a.instance_id = p.instance_id AND p.process = 1;

CREATE OR REPLACE VIEW ACT_HI_IDENTITYLINK AS
SELECT id AS ID_, group_id AS GROUP_ID_, type AS TYPE_, user_id AS USER_ID_, task_id AS TASK_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, process_instance_id AS PROC_INST_ID_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_
FROM fl_link;

CREATE OR REPLACE VIEW ACT_EVT_LOG AS
SELECT CAST(o.id AS DECIMAL(30)) * 1000000 + e.place AS LOG_NR_, e.type AS TYPE_,
  o.definition_id AS PROC_DEF_ID_, o.process_instance_id AS PROC_INST_ID_, NULL AS EXECUTION_ID_,
  e.task_id AS TASK_ID_, FROM_UNIXTIME(o.at_ms / 1000) AS TIME_STAMP_, o.actor AS USER_ID_,
  IFNULL(e.event COLLATE utf8mb4_nopad_bin,
    JSON_EXTRACT(o.record, CONCAT('$.events[', e.place - 1, ']'))) AS DATA_,
  NULL AS LOCK_OWNER_, NULL AS LOCK_TIME_, 0 AS IS_PROCESSED_
FROM (SELECT * FROM fl_operation) o
JOIN JSON_TABLE(JSON_EXTRACT(o.record, '$.events'), '$[*]' COLUMNS (
  place FOR ORDINALITY,
  type VARCHAR(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.type',
  task_id VARCHAR(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.taskId',
  event JSON PATH '$')) e;
