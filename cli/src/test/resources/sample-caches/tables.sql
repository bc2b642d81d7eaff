CREATE TABLE items AS SELECT
  CAST(n AS INTEGER) AS id,
  'Straße ' || MOD(n, 25) AS street,
  'a text that is longer than one word, ' || LPAD(2 * n, 4, '0') AS low,
  CASE WHEN n < 60 THEN 'a text that is longer than one word, ' || LPAD(2 * n + 3, 4, '0') END AS high,
  CAST(MOD(n * 37, 101) / 4.0 - 5 AS DECIMAL(30, 2)) * CASE n WHEN 9 THEN 100000000000000000000 ELSE 1 END AS amount,
  DATEADD(DAY, 5 * n, DATE '2023-12-31') AS since,
  DATEADD(MILLISECOND, 1500 * n, TIMESTAMP '2024-01-31 09:30:00') AS seen,
  DATEADD(HOUR, n, TIMESTAMP WITH TIME ZONE '2024-01-31 09:30:00+02:00') AS sent,
  CASE WHEN MOD(n, 3) > 0 THEN MOD(n, 2) = 0 END AS active,
  CASE WHEN n = 7 THEN REPEAT('long, "quoted" ', 400) WHEN MOD(n, 5) > 0 THEN 'note ' || n END AS note
FROM SYSTEM_RANGE(1, 60) AS numbers (n)
