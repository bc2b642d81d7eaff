ATTACH 'bank.duckdb' (READ_ONLY);
COPY (
    SELECT p.*, a.owner, a.city
    FROM read_csv('payments.csv', all_varchar = true, types = {account_id: 'INTEGER'}) p
    LEFT JOIN bank.accounts a USING (account_id)
) TO 'out/result.csv';
