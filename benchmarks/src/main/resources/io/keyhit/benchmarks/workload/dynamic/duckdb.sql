-- Change ids ascend, which spares DuckDB an ordered scan to number the rows.
CREATE VIEW changes AS
FROM read_csv('changes.csv', all_varchar = true, types = {change_id: 'INTEGER', customer_id: 'INTEGER'});
CREATE TABLE customers AS
FROM read_csv('customers.csv', all_varchar = true, types = {customer_key: 'INTEGER', customer_id: 'INTEGER'});

-- New customers are numbered once each, in order of first appearance, and have no values yet.
INSERT INTO customers (customer_key, customer_id)
SELECT (SELECT max(customer_key) FROM customers) + row_number() OVER (ORDER BY first_change), customer_id
FROM (SELECT customer_id, min(change_id) AS first_change FROM changes GROUP BY customer_id)
ANTI JOIN customers USING (customer_id);

-- No value in the files is NULL, so NULL means that there is none before.
COPY (
    SELECT c.* EXCLUDE (last_city, last_segment), k.customer_key,
        CASE WHEN last_city IS NULL AND k.city IS NULL THEN 1
            WHEN c.city = coalesce(last_city, k.city) AND c.segment = coalesce(last_segment, k.segment) THEN 0
            ELSE 2
        END AS NewLookupRow
    FROM (
        SELECT *, lag(city) OVER earlier AS last_city, lag(segment) OVER earlier AS last_segment
        FROM changes
        WINDOW earlier AS (PARTITION BY customer_id ORDER BY change_id)
    ) c
    JOIN customers k USING (customer_id)
) TO 'out/result.csv';
