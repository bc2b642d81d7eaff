-- Enough to keep the orders and the join's hash table in memory.
SET temp_buffers = '2GB';
SET work_mem = '256MB';

-- Only the key is converted.
CREATE TEMPORARY TABLE orders (
    order_id text, customer_id integer, product_id text, store_id text, order_date text,
    quantity text, amount text, status text, note text
);
\copy orders FROM 'orders.csv' (FORMAT csv, HEADER)
ANALYZE orders (customer_id);

COPY (
    SELECT o.*, c.name, c.city, c.segment FROM orders o LEFT JOIN @schema@.customers c USING (customer_id)
) TO STDOUT (FORMAT csv, HEADER) \g out/result.csv
