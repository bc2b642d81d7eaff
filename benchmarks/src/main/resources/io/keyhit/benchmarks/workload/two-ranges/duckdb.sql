-- Listing each tariff under the blocks of products and the months that it touches allows a hash join.
COPY (
    SELECT o.*, t.fee
    FROM read_csv('orders.csv', all_varchar = true, types = {product_id: 'INTEGER', order_date: 'DATE'}) o
    LEFT JOIN (
        SELECT *, unnest(generate_series((starts - DATE '2020-01-01') >> 5, (ends - DATE '2020-01-01') >> 5)) AS period
        FROM (
            SELECT *, unnest(generate_series(first_product >> 5, last_product >> 5)) AS block
            FROM read_csv('tariffs.csv', all_varchar = true,
                types = {first_product: 'INTEGER', last_product: 'INTEGER', starts: 'DATE', ends: 'DATE'})
        )
    ) t ON o.product_id >> 5 = t.block AND (o.order_date - DATE '2020-01-01') >> 5 = t.period
        AND o.product_id BETWEEN t.first_product AND t.last_product AND o.order_date BETWEEN t.starts AND t.ends
) TO 'out/result.csv';
