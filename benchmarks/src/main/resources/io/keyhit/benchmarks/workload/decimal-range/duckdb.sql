COPY (
    SELECT o.*, CASE WHEN o.amount < b.to_amount THEN b.fee END AS fee
    FROM read_csv('orders.csv', all_varchar = true, types = {amount: 'DECIMAL(9, 2)'}) o
    ASOF LEFT JOIN read_csv('bands.csv', all_varchar = true, types = {from_amount: 'DECIMAL(9, 2)', to_amount: 'DECIMAL(9, 2)'}) b
        ON o.amount >= b.from_amount
) TO 'out/result.csv';
