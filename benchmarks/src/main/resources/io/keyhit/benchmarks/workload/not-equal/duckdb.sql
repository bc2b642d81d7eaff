COPY (
    SELECT o.*, s.stocked_at, s.units
    FROM read_csv('orders.csv', all_varchar = true, types = {product_id: 'INTEGER'}) o
    LEFT JOIN read_csv('stock.csv', all_varchar = true, types = {product_id: 'INTEGER'}) s
        ON o.product_id = s.product_id AND o.store_id != s.stocked_at
) TO 'out/result.csv';
