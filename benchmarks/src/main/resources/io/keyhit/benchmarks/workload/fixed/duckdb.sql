COPY (
    SELECT o.*, c.name, c.city, c.segment
    FROM (
        SELECT
            trim(line[1:8]) AS order_id,
            trim(line[9:16])::INTEGER AS customer_id,
            trim(line[17:22]) AS product_id,
            trim(line[23:26]) AS store_id,
            trim(line[27:36]) AS order_date,
            trim(line[37:39]) AS quantity,
            trim(line[40:47]) AS amount,
            trim(line[48:57]) AS status,
            trim(line[58:93]) AS note
        FROM read_csv('orders.txt', header = false, auto_detect = false, quote = '', columns = {line: 'VARCHAR'})
    ) o
    LEFT JOIN read_csv('customers.csv', all_varchar = true, types = {customer_id: 'INTEGER'}) c USING (customer_id)
) TO 'out/result.csv';
