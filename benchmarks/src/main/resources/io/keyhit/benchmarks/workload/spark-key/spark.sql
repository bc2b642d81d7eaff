CREATE TEMPORARY VIEW orders (
    order_id STRING, customer_id INT, product_id STRING, store_id STRING, order_date STRING, quantity STRING,
    amount STRING, status STRING, note STRING
) USING csv OPTIONS (path 'orders.csv', header true);
CREATE TEMPORARY VIEW customers (
    customer_id INT, name STRING, email STRING, city STRING, country STRING, segment STRING, joined STRING, credit_limit STRING
) USING csv OPTIONS (path 'customers.csv', header true);

INSERT OVERWRITE DIRECTORY 'out/result.csv' USING csv OPTIONS (header true)
SELECT /*+ BROADCAST(c) */ o.*, c.name, c.city, c.segment FROM orders o LEFT JOIN customers c ON o.customer_id = c.customer_id;
