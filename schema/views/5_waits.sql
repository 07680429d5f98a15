-- `list` is where Flowable would keep the job now.
CREATE OR REPLACE VIEW fl_job AS
SELECT p.tenant, p.tenant_id, p.instance_id, w.number, CONCAT(w.instance_id, '-', w.number) AS id,
  p.process_instance_id, CONCAT(w.instance_id, '-', w.execution) AS execution_id, p.definition_id,
  w.activity_id, a.name AS activity_name, w.name AS topic,
  CASE w.kind WHEN 'timer' THEN 'timer' WHEN 'worker' THEN 'externalWorker' ELSE 'message' END
    AS type,
  CASE
    WHEN w.kind = 'worker' THEN 'external-worker-complete'
    WHEN w.kind = 'endpoint' THEN 'async-continuation'
    ELSE 'trigger-timer'
  END AS handler_type,
  CASE
    WHEN w.is_dead THEN 'deadletter-jobs'
    WHEN w.is_suspended THEN 'suspended-jobs'
    WHEN w.kind = 'worker' THEN 'external-jobs'
    WHEN w.locked_by IS NULL AND w.due_at_ms > UNIX_TIMESTAMP(NOW(3)) * 1000 THEN 'timer-jobs'
    ELSE 'jobs'
  END AS list,
  w.attempts_left, w.last_error, w.created_at_ms, w.locked_by,
  IF(w.locked_by IS NULL, w.due_at_ms, NULL) AS due_at_ms,
  IF(w.locked_by IS NULL, NULL, w.due_at_ms) AS locked_until_ms
FROM fl_process p
JOIN ru_wait w ON w.instance_id = p.instance_id AND w.process = p.process AND w.tenant = p.tenant
LEFT JOIN re_activity a ON a.definition_id = p.definition_id AND a.id = w.activity_id
WHERE w.kind IN ('timer', 'worker', 'endpoint')
UNION ALL
SELECT d.tenant, d.tenant_id, 0, 0, CONCAT(d.id, ':', t.position), NULL, NULL, d.id, a.id, a.name,
  NULL, 'timer', 'timer-start-event', 'timer-jobs', 3, NULL, NULL, NULL, t.due_at_ms, NULL
FROM ru_start_timer t
JOIN fl_definition d ON d.id = t.definition_id
JOIN re_activity a ON a.definition_id = d.id AND a.start_position = t.position;

-- Flowable's receive tasks wait for a trigger, and have no subscription.
CREATE OR REPLACE VIEW fl_subscription AS
SELECT p.tenant, p.tenant_id, p.instance_id, w.number, CONCAT(w.instance_id, '-', w.number) AS id,
  CONCAT(w.kind) AS type, w.name, w.activity_id, p.process_instance_id, p.definition_id,
  CONCAT(w.instance_id, '-', w.execution) AS execution_id, w.created_at_ms, NULL AS configuration
FROM fl_process p
JOIN ru_wait w ON w.instance_id = p.instance_id AND w.process = p.process AND w.tenant = p.tenant
LEFT JOIN re_activity a ON a.definition_id = p.definition_id AND a.id = w.activity_id
WHERE w.kind IN ('message', 'signal') AND NOT a.type <=> 'receiveTask'
UNION ALL
SELECT d.tenant, d.tenant_id, 0, 0, CONCAT(d.file_id, ':', d.process_key, '_', a.start_position),
  CONCAT(s.kind), s.name, a.id, NULL, d.id, NULL, f.published_at_ms, d.id
FROM re_start_event s
JOIN fl_definition d ON d.tenant = s.tenant AND d.process_key = s.process_key AND d.is_latest
JOIN re_deployment f ON f.id = d.file_id
JOIN re_activity a ON a.definition_id = d.id AND a.start_position >= 0 AND a.event_name = s.name;
