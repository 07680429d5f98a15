-- A withdrawn job's step is cancelled, but its holder may still answer. Nobody else gets it.
-- `definition_id` is set for what belongs to an undoing, which keeps its step's version.
ALTER TABLE ru_wait ADD COLUMN IF NOT EXISTS is_withdrawn BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN IF NOT EXISTS definition_id VARCHAR(255);
