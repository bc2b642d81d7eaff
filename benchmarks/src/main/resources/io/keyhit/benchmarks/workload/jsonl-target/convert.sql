COPY (FROM read_ndjson('written')) TO 'out/result.csv';
