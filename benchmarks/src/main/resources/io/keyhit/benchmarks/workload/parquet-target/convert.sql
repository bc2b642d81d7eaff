COPY (FROM read_parquet('written')) TO 'out/result.csv';
