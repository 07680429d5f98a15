-- Each view here begins with hi_process, whose `api_id` has an index, and has no UNION. MariaDB can
-- then merge it into a query, which reads only the documents that it needs.

CREATE OR REPLACE VIEW fl_process AS
SELECT p.tenant, IF(p.tenant = 'default', '', p.tenant) AS tenant_id, p.instance_id,
  p.number AS process, p.api_id AS process_instance_id, p.process_key, p.definition_id,
  d.name AS definition_name, d.description AS definition_description,
  d.version AS definition_version, d.category AS definition_category,
  IFNULL(b.bundle_id, d.deployment_id) AS deployment_id, p.business_key, p.name, p.initiator,
  p.status, p.status = 'suspended' AS is_suspended, p.started_at_ms, p.ended_at_ms,
  p.start_activity_id, p.ended_by, p.calling_process, p.calling_execution, p.final_document,
  IF(p.status = 'cancelled', NULL, p.end_activity_id) AS end_activity_id,
  CASE IF(p.status = 'voided', 'completed', p.status)
    WHEN 'cancelled' THEN IFNULL(p.end_reason, 'process instance deleted')
    WHEN 'refused' THEN CONCAT_WS(': ', 'refused', p.end_reason)
    WHEN 'completed' THEN (SELECT CONCAT('terminate end event (', a.id, ')') FROM re_activity a
      WHERE a.definition_id = p.definition_id AND a.id = p.end_activity_id AND a.terminates)
  END AS delete_reason,
  CASE WHEN p.ended_at_ms IS NULL THEN 'running'
    WHEN p.status IN ('completed', 'voided') THEN 'completed' ELSE 'cancelled'
  END AS state,
  IF(p.number = 1, NULL, CONCAT_WS('-', p.instance_id, NULLIF(p.calling_process, 1)))
    AS super_process_instance_id
FROM hi_process p
LEFT JOIN re_definition d ON d.id = p.definition_id
LEFT JOIN re_bundle_file b ON b.deployment_id = d.deployment_id
LEFT JOIN hi_hidden_instance hidden ON hidden.instance_id = p.instance_id
WHERE hidden.instance_id IS NULL;

-- Lets one SELECT take rows from two tables.
CREATE OR REPLACE VIEW fl_either AS SELECT FALSE AS is_second UNION ALL SELECT TRUE;

-- Signers and the finished elements of other groups are not stored as executions, so `s` counts out
-- a row for each. In Flowable an event gateway has no execution, and nor has the start of an error
-- event sub-process.
CREATE OR REPLACE VIEW fl_execution AS
SELECT p.tenant, p.tenant_id, p.instance_id, p.process, p.process_instance_id, p.process_key,
  p.definition_id, p.is_suspended, e.number, s.place - 1 AS seat, IF(e.kind <=> 5, NULL, e.node) AS activity_id,
  e.number = p.process AS is_root,
  CONCAT_WS('.', CONCAT_WS('-', p.instance_id, NULLIF(e.number, 1)), NULLIF(s.place - 1, 0)) AS id,
  CASE
    WHEN e.number = p.process THEN NULL
    WHEN s.place > 1 THEN CONCAT(p.instance_id, '-', e.number)
    WHEN e.kind = 4 AND a.type NOT IN ('boundaryEvent', 'startEvent') THEN
      (SELECT CONCAT_WS('-', p.instance_id, NULLIF(gateway.parent, 1))
       FROM JSON_TABLE(i.document, '$.executions[*]' COLUMNS (
         number INT PATH '$.number', parent INT PATH '$.parent')) gateway
       WHERE gateway.number = e.parent)
    ELSE CONCAT_WS('-', p.instance_id, NULLIF(e.parent, 1))
  END AS parent_id,
  IF(e.number = p.process, CONCAT(p.instance_id, '-', p.calling_execution), NULL)
    AS super_execution_id,
  CASE
    WHEN s.place > 1 THEN FIND_IN_SET(s.place - 1, IFNULL(
      (SELECT GROUP_CONCAT(JSON_VALUE(t.document, '$.seat')) FROM ru_task t
       WHERE t.instance_id = p.instance_id AND JSON_VALUE(t.document, '$.execution') = e.number),
      '')) > 0
    WHEN e.kind = 4 THEN a.type <> 'startEvent'
    ELSE IFNULL(e.kind, 0) NOT IN (2, 3, 5)
  END AS is_active,
  e.kind <=> 2 AND s.place = 1 AS is_multi_instance_root,
  e.number = p.process OR e.kind = 1 AND a.type IN ('subProcess', 'eventSubProcess') AS is_scope,
  IF(e.number = p.process, p.business_key, NULL) AS business_key,
  IF(e.number = p.process, p.name, NULL) AS name,
  IF(e.number = p.process, p.status, NULL) AS status,
  IF(e.number = p.process, p.initiator, NULL) AS initiator,
  IF(e.number = p.process, p.start_activity_id, NULL) AS start_activity_id,
  IF(e.number = p.process, p.started_at_ms, IFNULL(e.started_at_ms, e.waiting_since_ms))
    AS started_at_ms,
  CAST(JSON_VALUE(i.document, '$.revision') AS INT) AS revision,
  IFNULL(e.instances, 0) AS instances, IFNULL(e.active, 0) AS active_instances,
  IFNULL(e.completed, 0) AS completed_instances
FROM fl_process p
JOIN ru_instance i ON i.id = p.instance_id
JOIN JSON_TABLE(i.document, '$.executions[*]' COLUMNS (
  number INT PATH '$.number',
  kind INT PATH '$.kind', -- absent: process, 1: token, 2: group, 3: at a join, 4: listener, 5: undoing
  parent INT PATH '$.parent',
  process INT PATH '$.in',
  node VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.node',
  round_no INT PATH '$.roundNo',
  seats INT PATH '$.seats',
  instances INT PATH '$.instances',
  active INT PATH '$.active',
  completed INT PATH '$.completed',
  started_at_ms BIGINT PATH '$.visit.started',
  waiting_since_ms BIGINT PATH '$.waits[0].created')) e ON IFNULL(e.process, 1) = p.process
JOIN JSON_TABLE(
  CONCAT('[0', REPEAT(',0', IF(e.kind = 2, IF(e.round_no, e.seats, IFNULL(e.completed, 0)), 0)), ']'),
  '$[*]' COLUMNS (place FOR ORDINALITY)) s
LEFT JOIN re_activity a ON a.definition_id = p.definition_id AND a.id = e.node
WHERE p.process_instance_id IS NOT NULL
  AND NOT a.type <=> 'eventGateway'
  AND NOT (e.kind <=> 4 AND a.type = 'startEvent' AND e.waiting_since_ms IS NULL)
  AND (s.place = 1 OR a.multi_instance = 'parallel' OR s.place - 1 = e.seats);

-- Open and closed tasks. A condition on an `open_` column makes MariaDB use ru_task's own indexes.
CREATE OR REPLACE VIEW fl_task_row AS
SELECT p.tenant, p.tenant_id, p.instance_id, p.process, p.process_instance_id, p.process_key,
  IF(p.process_instance_id IS NULL, NULL, p.definition_id) AS definition_id, p.definition_name,
  p.deployment_id, p.business_key, p.is_suspended, p.ended_at_ms AS process_ended_at_ms,
  r.tenant AS open_tenant, r.instance_id AS open_instance_id, r.number AS open_number,
  r.assignee AS open_assignee, r.created_at_ms AS open_created_at_ms,
  IFNULL(r.number, h.number) AS number, IFNULL(r.created_at_ms, h.created_at_ms) AS created_at_ms,
  h.ended_at_ms, h.decision, h.decided_by, IFNULL(r.document, h.document) AS document
FROM fl_process p
JOIN fl_either either
LEFT JOIN ru_task r
  ON NOT either.is_second AND r.instance_id = p.instance_id AND r.process = p.process
LEFT JOIN hi_task h ON either.is_second AND h.instance_id = p.instance_id AND h.process = p.process
LEFT JOIN hi_hidden_task hidden ON hidden.instance_id = h.instance_id AND hidden.number = h.number
WHERE IFNULL(r.number, h.number) IS NOT NULL AND hidden.number IS NULL;

CREATE OR REPLACE VIEW fl_task AS
SELECT t.*, CONCAT(t.instance_id, '-', t.number) AS id,
  IF(t.process_instance_id IS NULL, NULL,
     CONCAT_WS('.', CONCAT(t.instance_id, '-', JSON_VALUE(t.document, '$.execution')),
               IF(a.multi_instance IS NULL, NULL, JSON_VALUE(t.document, '$.seat')))) AS execution_id,
  IF(t.process_instance_id IS NULL, NULL, JSON_VALUE(t.document, '$.activity')) AS activity_id,
  a.element_variable, a.index_variable,
  JSON_VALUE(t.document, '$.name') AS name,
  JSON_VALUE(t.document, '$.description') AS description,
  JSON_VALUE(t.document, '$.category') AS category,
  JSON_VALUE(t.document, '$.formKey') AS form_key,
  JSON_VALUE(t.document, '$.assignee') AS assignee,
  JSON_VALUE(t.document, '$.owner') AS owner,
  JSON_VALUE(t.document, '$.extras.parentTaskId') AS parent_task_id,
  CAST(IFNULL(JSON_VALUE(t.document, '$.priority'), 0) AS INT) AS priority,
  CAST(JSON_VALUE(t.document, '$.due') AS INT) AS due_at_ms,
  CAST(JSON_VALUE(t.document, '$.claimed') AS INT) AS claimed_at_ms,
  CASE WHEN JSON_EXISTS(t.document, '$.delegated') THEN 'pending'
    WHEN JSON_EXISTS(t.document, '$.owner')
      THEN NULLIF(IFNULL(JSON_VALUE(t.document, '$.extras.delegation'), 'resolved'), 'none')
  END AS delegation,
  CASE
    WHEN t.decision IS NULL OR t.decision IN ('approved', 'carried', 'skipped') THEN NULL
    WHEN JSON_VALUE(t.document, '$.endReason') = 'completion-condition' THEN 'MI_END'
    WHEN JSON_VALUE(t.document, '$.endReason') = 'cancel'
      THEN IFNULL(JSON_VALUE(t.document, '$.endDetail'), 'process instance deleted')
    WHEN JSON_EXISTS(t.document, '$.endDetail') THEN
      CASE JSON_VALUE(t.document, '$.endReason')
        WHEN 'boundary' THEN CONCAT('boundary event (', JSON_VALUE(t.document, '$.endDetail'), ')')
        WHEN 'error' THEN CONCAT('boundary event (', JSON_VALUE(t.document, '$.endDetail'), ')')
        WHEN 'event-sub-process'
          THEN CONCAT('event subprocess(', JSON_VALUE(t.document, '$.endDetail'), ')')
        WHEN 'terminate'
          THEN CONCAT('terminate end event (', JSON_VALUE(t.document, '$.endDetail'), ')')
        WHEN 'refuse' THEN 'refused'
        ELSE CONCAT('Change ', IF(a.multi_instance IS NULL, '', 'parent '), 'activity to ',
                    JSON_VALUE(t.document, '$.endDetail'))
      END
    ELSE IFNULL(JSON_VALUE(t.document, '$.endReason'), t.decision)
  END AS delete_reason
FROM fl_task_row t
LEFT JOIN re_activity a ON a.definition_id = JSON_VALUE(t.document, '$.definition')
  AND a.id = JSON_VALUE(t.document, '$.activity');

-- Candidates, and the links that Flowable's clients have added.
CREATE OR REPLACE VIEW fl_task_link AS
SELECT t.tenant, t.instance_id, t.number, t.open_number, t.id AS task_id, t.created_at_ms,
  CONCAT(t.id, ':', kind.place, ':', link.place) AS id,
  IF(kind.place = 3, link.type, 'candidate') AS type,
  ELT(kind.place, link.principal, NULL, link.user_id) AS user_id,
  ELT(kind.place, NULL, link.principal, link.group_id) AS group_id
FROM fl_task t
JOIN JSON_TABLE('["$.candidateUsers", "$.candidateGroups", "$.extras.links"]', '$[*]' COLUMNS (
  place FOR ORDINALITY, path VARCHAR(32) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$')) kind
JOIN JSON_TABLE(JSON_EXTRACT(t.document, kind.path), '$[*]' COLUMNS (
  place FOR ORDINALITY,
  principal VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$',
  type VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.type',
  user_id VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.user',
  group_id VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.group')) link;

CREATE OR REPLACE VIEW fl_operation AS
SELECT p.tenant, p.instance_id, p.process, p.process_instance_id, p.definition_id, o.seq, o.id,
  o.action, o.changes_variables, o.record,
  JSON_VALUE(o.record, '$.actor') AS actor, JSON_VALUE(o.record, '$.taskId') AS task_id,
  JSON_VALUE(o.record, '$.comment') AS comment,
  TIMESTAMPDIFF(MICROSECOND, '1970-01-01', REPLACE(LEFT(
    IFNULL(JSON_VALUE(o.record, '$.details.writtenAt'), JSON_VALUE(o.record, '$.at')), 23), 'T', ' '))
    DIV 1000 AS at_ms
FROM fl_process p
JOIN hi_operation o ON o.instance_id = p.instance_id
  AND IFNULL(JSON_VALUE(o.record, '$.details.process'), 1) = p.process;

-- What an approver wrote with a decision is a comment too.
CREATE OR REPLACE VIEW fl_comment AS
SELECT tenant, instance_id, seq, id, process_instance_id, at_ms, comment AS message,
  IFNULL(task_id, JSON_VALUE(record, '$.details.taskId')) AS task_id,
  IF(JSON_EXISTS(record, '$.details.writtenAt'), JSON_VALUE(record, '$.details.author'), actor)
    AS author,
  NOT JSON_EXISTS(record, '$.details.onlyForTask') AS is_for_instance
FROM fl_operation
WHERE action IN ('comment', 'approve', 'reject', 'refuse') AND comment IS NOT NULL;
