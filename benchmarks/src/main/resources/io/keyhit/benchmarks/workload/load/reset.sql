TRUNCATE @schema@.enriched;
-- Each run starts equally far from the next checkpoint.
CHECKPOINT;
