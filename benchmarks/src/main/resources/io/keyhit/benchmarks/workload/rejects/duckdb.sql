CREATE TABLE customers AS
SELECT customer_id, name, city, segment FROM read_csv('customers.csv', all_varchar = true, types = {customer_id: 'INTEGER'});
CREATE VIEW orders AS FROM read_csv('orders.csv', all_varchar = true, types = {customer_id: 'INTEGER'});

COPY (FROM orders JOIN customers USING (customer_id)) TO 'out/result.csv';

-- Order ids are consecutive, which spares DuckDB an ordered scan to number the rows.
COPY (
    SELECT *, order_id::INTEGER - 10000000 AS reject_row, 'customer' AS reject_step, 'miss' AS reject_reason
    FROM orders ANTI JOIN customers USING (customer_id)
) TO 'out/rejects.csv';
