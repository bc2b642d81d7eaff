\copy @schema@.enriched FROM 'finished.csv' (FORMAT csv, HEADER)
