SET memory_limit = '1GB';
SET temp_directory = 'temp/duckdb';

COPY (
    SELECT p.*, a.owner, a.city
    FROM read_csv('payments.csv', all_varchar = true, types = {account_id: 'INTEGER'}) p
    LEFT JOIN read_csv('accounts.csv', all_varchar = true, types = {account_id: 'INTEGER'}) a USING (account_id)
) TO 'out/result.csv';
