-- The member of a group to whom its task is not offered, since they started the request. It is in
-- the index because the count of a person's tasks reads nothing else.
ALTER TABLE ru_candidate
  ADD COLUMN IF NOT EXISTS barred VARCHAR(128),
  DROP KEY by_principal,
  ADD KEY by_principal (tenant, is_group, principal, created_at_ms, instance_id, number, barred);
