-- The list of dead letters otherwise reads past every event that waits.
ALTER TABLE ru_outbox ADD KEY IF NOT EXISTS by_dead (tenant, is_dead, id);
