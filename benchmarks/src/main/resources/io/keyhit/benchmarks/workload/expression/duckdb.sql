COPY (
    SELECT o.*, c.name, c.city, c.segment, c.joined,
        concat(upper(substr(c.city, 1, 3)), '-', lpad(o.store_id, 4, '0'), '-', replace(o.status, 'ed', '')) AS label,
        round(o.amount * CASE c.segment WHEN 'corporate' THEN 0.85 WHEN 'education' THEN 0.8 WHEN 'public' THEN 0.9 ELSE 1.00 END::DECIMAL(3, 2)
            + CASE WHEN o.quantity > 10 OR contains(o.note, 'fragile') THEN 7.50 WHEN o.amount < 50 THEN 4.95 ELSE 0.00 END, 2) AS due,
        CASE WHEN c.joined IS NULL THEN 'unknown'
            WHEN o.order_date - c.joined > 365 AND o.status IN ('shipped', 'packed') THEN 'loyal' ELSE 'new' END AS standing,
        strftime(o.order_date + 30, '%Y%m') AS period
    FROM read_csv('orders.csv', all_varchar = true,
        types = {customer_id: 'INTEGER', order_date: 'DATE', quantity: 'INTEGER', amount: 'DECIMAL(8, 2)'}) o
    LEFT JOIN read_csv('customers.csv', all_varchar = true, types = {customer_id: 'INTEGER', joined: 'DATE'}) c USING (customer_id)
) TO 'out/result.csv';
