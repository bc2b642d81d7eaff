-- The mark tells NULL from empty text.
\copy @schema@.enriched TO 'out/result.csv' (FORMAT csv, HEADER, NULL '(null)')
