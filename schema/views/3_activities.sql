-- Closed visits lie in the operations' trails, and open ones in the instance's document. Each gives a
-- row for every flow that it came by, and one for its node; a join gives one for each token.
CREATE OR REPLACE VIEW fl_visit AS
SELECT p.tenant, p.tenant_id, p.instance_id, p.process, p.process_instance_id, p.definition_id,
  CONCAT(p.instance_id, '-', v.number, IF(step.is_second, '.', '.flow'), IFNULL(v.input, 1)) AS id,
  CONCAT_WS('-', p.instance_id, NULLIF(v.execution, 1)) AS execution_id,
  a.id AS activity_id, a.name, a.type, v.number * 2 + step.is_second AS position, v.started_at_ms,
  IF(step.is_second, v.ended_at_ms, v.started_at_ms) AS ended_at_ms,
  IF(step.is_second AND v.outcome = 4, 'cancelled', NULL) AS delete_reason,
  IF(a.type = 'callActivity',
     (SELECT MIN(c.api_id) FROM hi_process c WHERE c.instance_id = p.instance_id
      AND c.calling_execution = v.execution AND c.number > v.number), NULL) AS called_instance_id
FROM fl_process p
JOIN fl_either source
LEFT JOIN hi_operation o ON NOT source.is_second AND o.instance_id = p.instance_id
LEFT JOIN ru_instance i ON source.is_second AND i.id = p.instance_id
JOIN JSON_TABLE(
  IFNULL(JSON_EXTRACT(o.trail, '$.visits'), JSON_EXTRACT(i.document, '$.executions[*].visit')),
  '$[*]' COLUMNS (
    number INT PATH '$.number',
    role INT PATH '$.role', -- absent: a step, 2: an element of a multi-instance activity
    outcome INT PATH '$.end', -- 4: cancelled
    process INT PATH '$.process',
    execution INT PATH '$.execution',
    round INT PATH '$.round',
    definition_id VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.definition',
    node VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.node',
    started_at_ms BIGINT PATH '$.started',
    ended_at_ms BIGINT PATH '$.ended',
    NESTED PATH '$.inputs[*]' COLUMNS (
      input FOR ORDINALITY,
      flow VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$[1]'))) v
  ON v.process = p.process
JOIN fl_either step
JOIN re_activity a ON a.id = IF(step.is_second, v.node, v.flow)
  AND a.definition_id = COALESCE(v.definition_id, JSON_VALUE(o.trail, '$.definition'), p.definition_id)
WHERE p.process_instance_id IS NOT NULL AND IFNULL(v.role, 0) IN (0, 2)
  AND (NOT step.is_second
       OR (IFNULL(v.input, 1) = 1 OR a.is_join)
       AND (a.multi_instance IS NULL OR v.role = 2)
       AND a.type <> 'userTask' AND IFNULL(v.round, v.number) = v.number);

-- Where people were asked, each task is one activity.
CREATE OR REPLACE VIEW fl_activity AS
SELECT tenant, tenant_id, instance_id, process_instance_id, definition_id, id, execution_id,
  activity_id, name, type, position, started_at_ms, ended_at_ms, delete_reason, called_instance_id,
  NULL AS task_id, NULL AS assignee, NULL AS completed_by
FROM fl_visit
UNION ALL
SELECT tenant, tenant_id, instance_id, process_instance_id, definition_id, id, execution_id,
  activity_id, name, 'userTask', number * 2, created_at_ms, ended_at_ms, delete_reason, NULL,
  id, assignee, decided_by
FROM fl_task WHERE process_instance_id IS NOT NULL;
