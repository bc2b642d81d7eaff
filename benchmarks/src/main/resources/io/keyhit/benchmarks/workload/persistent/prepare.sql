-- In key order the keys compress best.
SET preserve_insertion_order = true;
ATTACH 'bank.duckdb';
CREATE TABLE IF NOT EXISTS bank.accounts AS
SELECT account_id, owner, city FROM read_csv('accounts.csv', all_varchar = true, types = {account_id: 'INTEGER'})
ORDER BY account_id;
CHECKPOINT bank;
