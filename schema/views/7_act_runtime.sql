CREATE OR REPLACE VIEW ACT_RU_EXECUTION AS
SELECT id AS ID_, revision AS REV_, process_instance_id AS PROC_INST_ID_,
  business_key AS BUSINESS_KEY_, parent_id AS PARENT_ID_, definition_id AS PROC_DEF_ID_,
  super_execution_id AS SUPER_EXEC_, CONCAT(instance_id) AS ROOT_PROC_INST_ID_,
  activity_id AS ACT_ID_, is_active AS IS_ACTIVE_, 0 AS IS_CONCURRENT_, is_scope AS IS_SCOPE_,
  0 AS IS_EVENT_SCOPE_, is_multi_instance_root AS IS_MI_ROOT_,
  1 + is_suspended AS SUSPENSION_STATE_, NULL AS CACHED_ENT_STATE_, tenant_id AS TENANT_ID_,
  name AS NAME_, start_activity_id AS START_ACT_ID_,
  FROM_UNIXTIME(started_at_ms / 1000) AS START_TIME_, initiator AS START_USER_ID_,
  NULL AS LOCK_TIME_, NULL AS LOCK_OWNER_, 0 AS IS_COUNT_ENABLED_, NULL AS EVT_SUBSCR_COUNT_,
  NULL AS TASK_COUNT_, NULL AS JOB_COUNT_, NULL AS TIMER_JOB_COUNT_, NULL AS SUSP_JOB_COUNT_,
  NULL AS DEADLETTER_JOB_COUNT_, NULL AS EXTERNAL_WORKER_JOB_COUNT_, NULL AS VAR_COUNT_,
  NULL AS ID_LINK_COUNT_, NULL AS CALLBACK_ID_, NULL AS CALLBACK_TYPE_, NULL AS REFERENCE_ID_,
  NULL AS REFERENCE_TYPE_, NULL AS PROPAGATED_STAGE_INST_ID_, status AS BUSINESS_STATUS_
FROM (SELECT * FROM fl_execution) read_only;

CREATE OR REPLACE VIEW ACT_RU_TASK AS
SELECT id AS ID_, 1 AS REV_, execution_id AS EXECUTION_ID_, process_instance_id AS PROC_INST_ID_,
  definition_id AS PROC_DEF_ID_, NULL AS TASK_DEF_ID_, NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_,
  NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_, NULL AS PROPAGATED_STAGE_INST_ID_,
  IF(claimed_at_ms IS NULL, 'created', 'claimed') AS STATE_, name AS NAME_,
  parent_task_id AS PARENT_TASK_ID_, description AS DESCRIPTION_, activity_id AS TASK_DEF_KEY_,
  owner AS OWNER_, open_assignee AS ASSIGNEE_, UPPER(delegation) AS DELEGATION_,
  priority AS PRIORITY_, FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_,
  NULL AS IN_PROGRESS_TIME_, NULL AS IN_PROGRESS_STARTED_BY_,
  FROM_UNIXTIME(claimed_at_ms / 1000) AS CLAIM_TIME_, NULL AS CLAIMED_BY_, NULL AS SUSPENDED_TIME_,
  NULL AS SUSPENDED_BY_, NULL AS IN_PROGRESS_DUE_DATE_,
  FROM_UNIXTIME(due_at_ms / 1000) AS DUE_DATE_, category AS CATEGORY_,
  1 + is_suspended AS SUSPENSION_STATE_, tenant_id AS TENANT_ID_, form_key AS FORM_KEY_,
  0 AS IS_COUNT_ENABLED_, NULL AS VAR_COUNT_, NULL AS ID_LINK_COUNT_, NULL AS SUB_TASK_COUNT_
FROM (SELECT * FROM fl_task) read_only WHERE open_number IS NOT NULL;

CREATE OR REPLACE VIEW ACT_RU_VARIABLE AS
SELECT id AS ID_, 1 AS REV_, type AS TYPE_, name AS NAME_, execution_id AS EXECUTION_ID_,
  process_instance_id AS PROC_INST_ID_, task_id AS TASK_ID_, NULL AS SCOPE_ID_,
  NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS BYTEARRAY_ID_, as_double AS DOUBLE_,
  as_long AS LONG_, as_text AS TEXT_, NULL AS TEXT2_, NULL AS META_INFO_
FROM fl_stored_value WHERE is_live;

CREATE OR REPLACE VIEW ACT_RU_ACTINST AS
SELECT id AS ID_, 1 AS REV_, definition_id AS PROC_DEF_ID_, process_instance_id AS PROC_INST_ID_,
  execution_id AS EXECUTION_ID_, activity_id AS ACT_ID_, task_id AS TASK_ID_,
  called_instance_id AS CALL_PROC_INST_ID_, name AS ACT_NAME_, type AS ACT_TYPE_,
  assignee AS ASSIGNEE_, completed_by AS COMPLETED_BY_,
  FROM_UNIXTIME(started_at_ms / 1000) AS START_TIME_,
  FROM_UNIXTIME(ended_at_ms / 1000) AS END_TIME_, ended_at_ms - started_at_ms AS DURATION_,
  position AS TRANSACTION_ORDER_, delete_reason AS DELETE_REASON_, tenant_id AS TENANT_ID_
FROM fl_activity a
WHERE (SELECT p.ended_at_ms IS NULL FROM hi_process p WHERE p.api_id = a.process_instance_id);

-- As in Flowable, a link names either a task or an instance.
CREATE OR REPLACE VIEW fl_link AS
SELECT id, type, user_id, group_id, task_id, NULL AS process_instance_id, created_at_ms,
  open_number IS NOT NULL AS is_live
FROM fl_task_link
UNION ALL
SELECT CONCAT(process_instance_id, ':starter'), 'starter', initiator, NULL, NULL,
  process_instance_id, started_at_ms, ended_at_ms IS NULL
FROM fl_process WHERE initiator IS NOT NULL AND process_instance_id IS NOT NULL
UNION ALL
SELECT CONCAT(process_instance_id, ':participant:', assignee), 'participant', assignee, NULL, NULL,
  process_instance_id, MIN(created_at_ms), MIN(process_ended_at_ms) IS NULL
FROM fl_task WHERE assignee IS NOT NULL AND process_instance_id IS NOT NULL
GROUP BY process_instance_id, assignee;

CREATE OR REPLACE VIEW ACT_RU_IDENTITYLINK AS
SELECT id AS ID_, 1 AS REV_, group_id AS GROUP_ID_, type AS TYPE_, user_id AS USER_ID_,
  task_id AS TASK_ID_, process_instance_id AS PROC_INST_ID_, NULL AS PROC_DEF_ID_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_
FROM fl_link WHERE is_live;

CREATE OR REPLACE VIEW ACT_RU_EVENT_SUBSCR AS
SELECT id AS ID_, 1 AS REV_, type AS EVENT_TYPE_, name AS EVENT_NAME_,
  execution_id AS EXECUTION_ID_, process_instance_id AS PROC_INST_ID_, activity_id AS ACTIVITY_ID_,
  configuration AS CONFIGURATION_, FROM_UNIXTIME(created_at_ms / 1000) AS CREATED_,
  definition_id AS PROC_DEF_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_ID_,
  NULL AS SCOPE_DEFINITION_ID_, NULL AS SCOPE_DEFINITION_KEY_, NULL AS SCOPE_TYPE_,
  NULL AS LOCK_TIME_, NULL AS LOCK_OWNER_, tenant_id AS TENANT_ID_
FROM fl_subscription;

CREATE OR REPLACE VIEW ACT_RU_JOB AS
SELECT id AS ID_, 1 AS REV_, NULL AS CATEGORY_, type AS TYPE_,
  FROM_UNIXTIME(locked_until_ms / 1000) AS LOCK_EXP_TIME_, locked_by AS LOCK_OWNER_,
  1 AS EXCLUSIVE_, execution_id AS EXECUTION_ID_, process_instance_id AS PROCESS_INSTANCE_ID_,
  definition_id AS PROC_DEF_ID_, activity_id AS ELEMENT_ID_, activity_name AS ELEMENT_NAME_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  id AS CORRELATION_ID_, attempts_left AS RETRIES_, NULL AS EXCEPTION_STACK_ID_,
  last_error AS EXCEPTION_MSG_, FROM_UNIXTIME(due_at_ms / 1000) AS DUEDATE_, NULL AS REPEAT_,
  handler_type AS HANDLER_TYPE_, topic AS HANDLER_CFG_, NULL AS CUSTOM_VALUES_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, tenant_id AS TENANT_ID_
FROM fl_job WHERE list = 'jobs';

CREATE OR REPLACE VIEW ACT_RU_TIMER_JOB AS
SELECT id AS ID_, 1 AS REV_, NULL AS CATEGORY_, type AS TYPE_,
  FROM_UNIXTIME(locked_until_ms / 1000) AS LOCK_EXP_TIME_, locked_by AS LOCK_OWNER_,
  1 AS EXCLUSIVE_, execution_id AS EXECUTION_ID_, process_instance_id AS PROCESS_INSTANCE_ID_,
  definition_id AS PROC_DEF_ID_, activity_id AS ELEMENT_ID_, activity_name AS ELEMENT_NAME_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  id AS CORRELATION_ID_, attempts_left AS RETRIES_, NULL AS EXCEPTION_STACK_ID_,
  last_error AS EXCEPTION_MSG_, FROM_UNIXTIME(due_at_ms / 1000) AS DUEDATE_, NULL AS REPEAT_,
  handler_type AS HANDLER_TYPE_, topic AS HANDLER_CFG_, NULL AS CUSTOM_VALUES_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, tenant_id AS TENANT_ID_
FROM fl_job WHERE list = 'timer-jobs';

CREATE OR REPLACE VIEW ACT_RU_SUSPENDED_JOB AS
SELECT id AS ID_, 1 AS REV_, NULL AS CATEGORY_, type AS TYPE_, 1 AS EXCLUSIVE_,
  execution_id AS EXECUTION_ID_, process_instance_id AS PROCESS_INSTANCE_ID_,
  definition_id AS PROC_DEF_ID_, activity_id AS ELEMENT_ID_, activity_name AS ELEMENT_NAME_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  id AS CORRELATION_ID_, attempts_left AS RETRIES_, NULL AS EXCEPTION_STACK_ID_,
  last_error AS EXCEPTION_MSG_, FROM_UNIXTIME(due_at_ms / 1000) AS DUEDATE_, NULL AS REPEAT_,
  handler_type AS HANDLER_TYPE_, topic AS HANDLER_CFG_, NULL AS CUSTOM_VALUES_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, tenant_id AS TENANT_ID_
FROM fl_job WHERE list = 'suspended-jobs';

CREATE OR REPLACE VIEW ACT_RU_DEADLETTER_JOB AS
SELECT id AS ID_, 1 AS REV_, NULL AS CATEGORY_, type AS TYPE_, 1 AS EXCLUSIVE_,
  execution_id AS EXECUTION_ID_, process_instance_id AS PROCESS_INSTANCE_ID_,
  definition_id AS PROC_DEF_ID_, activity_id AS ELEMENT_ID_, activity_name AS ELEMENT_NAME_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  id AS CORRELATION_ID_, NULL AS EXCEPTION_STACK_ID_, last_error AS EXCEPTION_MSG_,
  FROM_UNIXTIME(due_at_ms / 1000) AS DUEDATE_, NULL AS REPEAT_, handler_type AS HANDLER_TYPE_,
  topic AS HANDLER_CFG_, NULL AS CUSTOM_VALUES_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, tenant_id AS TENANT_ID_
FROM fl_job WHERE list = 'deadletter-jobs';

CREATE OR REPLACE VIEW ACT_RU_EXTERNAL_JOB AS
SELECT id AS ID_, 1 AS REV_, NULL AS CATEGORY_, type AS TYPE_,
  FROM_UNIXTIME(locked_until_ms / 1000) AS LOCK_EXP_TIME_, locked_by AS LOCK_OWNER_,
  1 AS EXCLUSIVE_, execution_id AS EXECUTION_ID_, process_instance_id AS PROCESS_INSTANCE_ID_,
  definition_id AS PROC_DEF_ID_, activity_id AS ELEMENT_ID_, activity_name AS ELEMENT_NAME_,
  NULL AS SCOPE_ID_, NULL AS SUB_SCOPE_ID_, NULL AS SCOPE_TYPE_, NULL AS SCOPE_DEFINITION_ID_,
  id AS CORRELATION_ID_, attempts_left AS RETRIES_, NULL AS EXCEPTION_STACK_ID_,
  last_error AS EXCEPTION_MSG_, FROM_UNIXTIME(due_at_ms / 1000) AS DUEDATE_, NULL AS REPEAT_,
  handler_type AS HANDLER_TYPE_, topic AS HANDLER_CFG_, NULL AS CUSTOM_VALUES_ID_,
  FROM_UNIXTIME(created_at_ms / 1000) AS CREATE_TIME_, tenant_id AS TENANT_ID_
FROM fl_job WHERE list = 'external-jobs';
