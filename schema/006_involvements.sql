-- A participant's row names the step by which they take part, so that what is hidden from them can
-- be worked out from the models. `number` is that of their task, 1 for the start, and negative for a
-- copy. `hidden` is set only in rows that come from release 0.1.0.
ALTER TABLE hi_participant
  ADD COLUMN IF NOT EXISTS process INT NOT NULL DEFAULT 1,
  ADD COLUMN IF NOT EXISTS definition_id VARCHAR(255),
  ADD COLUMN IF NOT EXISTS activity_id TEXT;

-- Also after an archive is put back:
-- Rows of release 0.1.0 have no definition, and all of a person's steps that hid nothing share the
-- number 0. The tasks and the audit trail say which steps those were.

-- Starts. A request that has moved began on the version that it first left.
INSERT INTO hi_participant
  (tenant, is_group, principal, instance_id, number, process, definition_id, activity_id)
SELECT x.tenant, 0, x.principal, x.instance_id, 1, 1,
  IFNULL((SELECT d.id FROM hi_operation o STRAIGHT_JOIN re_definition d
          WHERE o.instance_id = p.instance_id AND o.action = 'migrate' AND d.tenant = p.tenant
            AND d.process_key = p.process_key
            AND d.version = CAST(JSON_VALUE(o.record, '$.details.fromVersion') AS INT)
          ORDER BY o.seq LIMIT 1), p.definition_id),
  p.start_activity_id
FROM hi_participant x STRAIGHT_JOIN hi_process p ON p.instance_id = x.instance_id AND p.number = 1
WHERE x.definition_id IS NULL AND x.number IN (0, 1) AND NOT x.is_group AND x.principal = p.initiator
ON DUPLICATE KEY UPDATE definition_id = VALUES(definition_id), activity_id = VALUES(activity_id);

-- Tasks that a person held, as the trail tells, or that still name them or their group.
INSERT INTO hi_participant
  (tenant, is_group, principal, instance_id, number, process, definition_id, activity_id)
SELECT w.tenant, w.is_group, w.principal, w.instance_id, w.number, IFNULL(h.process, r.process),
  JSON_VALUE(IFNULL(h.document, r.document), '$.definition'),
  JSON_VALUE(IFNULL(h.document, r.document), '$.activity')
FROM (
  SELECT tenant, is_group, principal, instance_id, number FROM hi_participant
  WHERE definition_id IS NULL AND number > 1
  UNION
  SELECT x.tenant, x.is_group, x.principal, x.instance_id,
    CAST(SUBSTRING_INDEX(e.task, '-', -1) AS INT)
  FROM hi_participant x STRAIGHT_JOIN hi_operation o ON o.instance_id = x.instance_id
  STRAIGHT_JOIN JSON_TABLE(o.record, '$.events[*]' COLUMNS (
    task VARCHAR(64) CHARACTER SET ascii PATH '$.taskId',
    person VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.user')) e
  WHERE x.definition_id IS NULL AND x.number = 0 AND NOT x.is_group AND e.person = x.principal
    AND e.task LIKE '%-%'
  UNION
  SELECT x.tenant, x.is_group, x.principal, x.instance_id, t.number
  FROM hi_participant x STRAIGHT_JOIN hi_task t ON t.instance_id = x.instance_id
  WHERE x.definition_id IS NULL AND x.number = 0 AND JSON_CONTAINS(IF(x.is_group,
    JSON_EXTRACT(t.document, '$.candidateGroups[*]'),
    JSON_EXTRACT(t.document, '$.assignee', '$.owner', '$.candidateUsers[*]')), JSON_QUOTE(x.principal))
  UNION
  SELECT x.tenant, x.is_group, x.principal, x.instance_id, t.number
  FROM hi_participant x STRAIGHT_JOIN ru_task t ON t.instance_id = x.instance_id
  WHERE x.definition_id IS NULL AND x.number = 0 AND JSON_CONTAINS(IF(x.is_group,
    JSON_EXTRACT(t.document, '$.candidateGroups[*]'),
    JSON_EXTRACT(t.document, '$.assignee', '$.owner', '$.candidateUsers[*]')), JSON_QUOTE(x.principal))
) w
LEFT JOIN hi_task h ON h.instance_id = w.instance_id AND h.number = w.number
LEFT JOIN ru_task r ON r.instance_id = w.instance_id AND r.number = w.number
WHERE IFNULL(h.process, r.process) IS NOT NULL
ON DUPLICATE KEY UPDATE process = VALUES(process), definition_id = VALUES(definition_id),
  activity_id = VALUES(activity_id);

-- Copies. One that a person sent has a row for each of their steps, and one that a step sent names
-- that step. Each keeps what it hid.
INSERT INTO hi_participant
  (tenant, is_group, principal, instance_id, number, process, definition_id, activity_id, hidden)
SELECT x.tenant, 0, x.principal, x.instance_id,
  -(o.seq + 1048576 * LEAST(2000, ROW_NUMBER() OVER (
    PARTITION BY x.instance_id, x.principal, o.seq ORDER BY s.number, p.number) - 1)),
  IFNULL(s.process, p.number), IFNULL(s.definition_id, p.definition_id),
  IF(o.action = 'copy', s.activity_id, e.activity), x.hidden
FROM hi_participant x STRAIGHT_JOIN hi_copy c
  ON c.tenant = x.tenant AND c.reader = x.principal AND c.instance_id = x.instance_id
STRAIGHT_JOIN hi_operation o ON o.instance_id = x.instance_id AND x.number IN (0, -o.seq)
STRAIGHT_JOIN JSON_TABLE(o.record, '$.events[*]' COLUMNS (
  kind VARCHAR(32) CHARACTER SET ascii PATH '$.type',
  person VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.user',
  activity TEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.activityId',
  process VARCHAR(64) CHARACTER SET ascii PATH '$.instanceId')) e
STRAIGHT_JOIN hi_process p ON p.instance_id = x.instance_id
  AND p.number = IFNULL(CAST(SUBSTRING_INDEX(e.process, '-', -1) AS INT), 1)
LEFT JOIN hi_participant s ON o.action = 'copy' AND s.tenant = x.tenant AND s.is_group = 0
  AND s.principal = CONVERT(JSON_VALUE(o.record, '$.actor') USING utf8mb4) COLLATE utf8mb4_nopad_bin
  AND s.instance_id = x.instance_id AND s.number > 0
WHERE x.definition_id IS NULL AND NOT x.is_group AND e.kind = 'COPIED' AND e.person = x.principal
ORDER BY x.hidden IS NOT NULL
ON DUPLICATE KEY UPDATE process = VALUES(process), definition_id = VALUES(definition_id),
  activity_id = VALUES(activity_id), hidden = IFNULL(VALUES(hidden), hi_participant.hidden);

-- A shared row stays only where nothing has been found to take its place.
DELETE x FROM hi_participant x STRAIGHT_JOIN hi_participant y
  ON y.tenant = x.tenant AND y.is_group = x.is_group AND y.principal = x.principal
  AND y.instance_id = x.instance_id AND y.definition_id IS NOT NULL
WHERE x.definition_id IS NULL AND x.number = 0
