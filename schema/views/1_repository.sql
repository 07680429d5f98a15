-- The fl_ views give Backflow's rows the shapes that Flowable has. Its REST routes read them, and so
-- do the ACT_ views. They are not for reports, and may change with any release.

CREATE OR REPLACE VIEW fl_definition AS
SELECT d.tenant, IF(d.tenant = 'default', '', d.tenant) AS tenant_id, d.id, d.process_key, d.version,
  d.name, d.description, d.category, d.deployment_id AS file_id,
  IFNULL(b.bundle_id, d.deployment_id) AS deployment_id,
  IFNULL(f.file_name, CONCAT(f.id, '.bpmn20.xml')) AS resource_name, f.source AS content,
  f.has_diagram, d.is_suspended OR p.is_suspended AS is_suspended,
  d.version = p.latest_version AS is_latest,
  EXISTS (SELECT 1 FROM re_activity a WHERE a.definition_id = d.id
          AND a.start_position >= 0 AND a.form_key IS NOT NULL) AS has_start_form
FROM re_definition d
JOIN re_deployment f ON f.id = d.deployment_id
JOIN re_process p ON p.tenant = d.tenant AND p.process_key = d.process_key
LEFT JOIN re_bundle_file b ON b.deployment_id = d.deployment_id
WHERE NOT f.is_withdrawn AND d.process_key <> 'backflow-task';

-- A model that was published in Backflow's own way is a deployment of one file.
CREATE OR REPLACE VIEW fl_deployment AS
SELECT tenant, IF(tenant = 'default', '', tenant) AS tenant_id, id, name, bundle_key, deployed_at_ms
FROM re_bundle
UNION ALL
SELECT f.tenant, d.tenant_id, f.id, MIN(d.process_key), NULL, f.published_at_ms
FROM re_deployment f JOIN fl_definition d ON d.deployment_id = f.id AND d.file_id = f.id
GROUP BY f.tenant, d.tenant_id, f.id, f.published_at_ms;

CREATE OR REPLACE VIEW fl_resource AS
SELECT b.tenant, b.id AS deployment_id, f.name, f.content, f.deployment_id AS file_id
FROM re_bundle b JOIN re_bundle_file f ON f.bundle_id = b.id
UNION
SELECT tenant, deployment_id, resource_name, content, file_id FROM fl_definition
WHERE deployment_id = file_id;

CREATE OR REPLACE VIEW fl_user AS
SELECT u.tenant, IF(u.tenant = 'default', '', u.tenant) AS tenant_id, u.id, n.first_name,
  n.last_name, IF(n.has_display_name IS FALSE, NULL, u.name) AS display_name, u.email, u.roles
FROM id_user u LEFT JOIN id_user_name n ON n.tenant = u.tenant AND n.id = u.id
WHERE NOT u.has_left;

CREATE OR REPLACE VIEW fl_group AS
SELECT g.tenant, g.id, g.name, t.type
FROM id_group g LEFT JOIN id_group_type t ON t.tenant = g.tenant AND t.id = g.id;
