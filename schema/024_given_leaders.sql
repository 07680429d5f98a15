-- The manager or head whom the provider named last. A sync clears only that one.
ALTER TABLE id_subject ADD COLUMN IF NOT EXISTS given_leader VARCHAR(128);
