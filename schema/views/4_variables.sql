-- `value` is JSON text. Nothing here parses it, since MariaDB reads JSON only 32 levels deep.
-- In a view, MariaDB 10.11.5 and 11.4.5 give NULL for a JSON column of JSON_TABLE. The entry is then
-- looked up by its place, which is slower.

CREATE OR REPLACE VIEW fl_execution_variable AS
SELECT p.tenant, p.instance_id, p.process, p.process_instance_id, p.ended_at_ms,
  CONCAT_WS('-', p.instance_id, NULLIF(e.number, 1)) AS execution_id,
  e.number = p.process AS is_of_process, e.name, e.declared_type,
  IFNULL(large.value, JSON_EXTRACT(IFNULL(e.variable COLLATE utf8mb4_nopad_bin,
    JSON_EXTRACT(COALESCE(p.final_document, r.document, h.document),
      CONCAT('$.executions[', e.execution_place - 1, '].variables[', e.place - 1, ']'))),
    '$.value') COLLATE utf8mb4_nopad_bin) AS value
FROM fl_process p
LEFT JOIN ru_instance r ON r.id = p.instance_id
LEFT JOIN hi_instance h ON h.id = p.instance_id
JOIN JSON_TABLE(COALESCE(p.final_document, r.document, h.document), '$.executions[*]' COLUMNS (
  execution_place FOR ORDINALITY,
  number INT PATH '$.number',
  kind INT PATH '$.kind',
  process INT PATH '$.in',
  NESTED PATH '$.variables[*]' COLUMNS (
    place FOR ORDINALITY,
    name VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.name',
    declared_type VARCHAR(32) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.type',
    digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin PATH '$.digest',
    variable JSON PATH '$'))) e ON IFNULL(e.process, 1) = p.process
LEFT JOIN hi_value large ON large.instance_id = p.instance_id AND large.digest = e.digest
WHERE e.name IS NOT NULL AND NOT e.kind <=> 5; -- an undoing has only copies

-- A signer's element and index belong to their execution in Flowable, and not to their task.
CREATE OR REPLACE VIEW fl_task_variable AS
SELECT t.tenant, t.instance_id, t.process, t.number, t.process_instance_id, t.ended_at_ms,
  t.execution_id, IF(v.name IN (t.element_variable, t.index_variable), NULL, t.id) AS task_id,
  v.name, v.declared_type,
  IFNULL(large.value, JSON_EXTRACT(IFNULL(v.variable COLLATE utf8mb4_nopad_bin,
    JSON_EXTRACT(t.document, CONCAT('$.locals[', v.place - 1, ']'))),
    '$.value') COLLATE utf8mb4_nopad_bin) AS value
FROM fl_task t
JOIN JSON_TABLE(JSON_EXTRACT(t.document, '$.locals'), '$[*]' COLUMNS (
  place FOR ORDINALITY,
  name VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.name',
  declared_type VARCHAR(32) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.type',
  digest CHAR(64) CHARACTER SET ascii COLLATE ascii_bin PATH '$.digest',
  variable JSON PATH '$')) v
LEFT JOIN hi_value large ON large.instance_id = t.instance_id AND large.digest = v.digest;

CREATE OR REPLACE VIEW fl_variable AS
SELECT tenant, instance_id, process_instance_id, execution_id, NULL AS task_id,
  CONCAT(execution_id, ':', name) AS id, name, declared_type, value, ended_at_ms IS NULL AS is_live
FROM fl_execution_variable
UNION ALL
SELECT tenant, instance_id, process_instance_id, execution_id, task_id,
  CONCAT(instance_id, '-', number, ':', name), name, declared_type, value, ended_at_ms IS NULL
FROM fl_task_variable
UNION ALL
SELECT e.tenant, e.instance_id, e.process_instance_id, e.id, NULL, CONCAT(e.id, ':', counter.name),
  counter.name, 'integer',
  ELT(counter.place, e.instances, e.active_instances, e.completed_instances), TRUE
FROM fl_execution e
JOIN JSON_TABLE('["nrOfInstances", "nrOfActiveInstances", "nrOfCompletedInstances"]', '$[*]'
  COLUMNS (place FOR ORDINALITY,
           name VARCHAR(32) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$')) counter
WHERE e.is_multi_instance_root;

-- Variables, and the changes to them, which have a time.
CREATE OR REPLACE VIEW fl_value AS
SELECT process_instance_id, execution_id, task_id, id, name, declared_type, value, is_live,
  NULL AS changed_at_ms, 0 AS revision
FROM fl_variable
UNION ALL
SELECT o.process_instance_id, o.process_instance_id, NULL, CONCAT(o.id, ':', c.place), c.name, NULL,
  IFNULL(JSON_EXTRACT(IFNULL(c.entry COLLATE utf8mb4_nopad_bin,
    JSON_EXTRACT(o.record, CONCAT('$.variableChanges[', c.place - 1, ']'))),
    '$.to') COLLATE utf8mb4_nopad_bin, 'null'), FALSE, o.at_ms, o.seq
FROM fl_operation o
JOIN JSON_TABLE(JSON_EXTRACT(o.record, '$.variableChanges'), '$[*]' COLUMNS (
  place FOR ORDINALITY,
  name VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$.name',
  entry JSON PATH '$')) c
WHERE o.changes_variables;

CREATE OR REPLACE VIEW fl_typed_value AS
SELECT v.*,
  CASE
    WHEN value = 'null' THEN 'null'
    WHEN declared_type IS NOT NULL THEN LOWER(declared_type)
    WHEN value LIKE '"%' THEN 'string'
    WHEN value IN ('true', 'false') THEN 'boolean'
    WHEN LEFT(value, 1) IN ('[', '{') THEN 'json'
    WHEN value REGEXP '[.eE]' THEN 'double'
    WHEN value BETWEEN -2147483648 AND 2147483647 THEN 'integer'
    ELSE 'long'
  END AS type
FROM fl_value v;

-- In the columns where Flowable keeps each type.
CREATE OR REPLACE VIEW fl_stored_value AS
SELECT v.*, IF(type = 'double', CAST(value AS DOUBLE), NULL) AS as_double,
  CASE
    WHEN type = 'boolean' THEN value = 'true'
    WHEN type IN ('short', 'integer', 'long') THEN CAST(value AS INT)
    WHEN type IN ('date', 'instant') THEN TIMESTAMPDIFF(MICROSECOND, '1970-01-01',
      REPLACE(REPLACE(TRIM('"' FROM value), 'T', ' '), 'Z', '')) DIV 1000
  END AS as_long,
  CASE
    WHEN type IN ('null', 'boolean', 'double', 'date', 'instant') THEN NULL
    WHEN value LIKE '"%' THEN JSON_VALUE(value, '$') COLLATE utf8mb4_nopad_bin
    ELSE value
  END AS as_text
FROM fl_typed_value v;
