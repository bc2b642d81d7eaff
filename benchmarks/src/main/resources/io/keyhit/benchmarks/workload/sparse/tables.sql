CREATE TABLE @schema@.accounts (account_id integer, owner text, city text, country text);
-- FREEZE spares the first reader, and a vacuum during the runs, the work of marking the rows visible.
\copy @schema@.accounts FROM 'accounts.csv' (FORMAT csv, HEADER, FREEZE)
SET maintenance_work_mem = '1GB';
ALTER TABLE @schema@.accounts ADD PRIMARY KEY (account_id);
ANALYZE @schema@.accounts;
