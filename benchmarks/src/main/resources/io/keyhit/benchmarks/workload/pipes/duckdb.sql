COPY (
    SELECT o.*, c.name, c.city, c.segment
    FROM read_csv('/dev/stdin', all_varchar = true, types = {customer_id: 'INTEGER'}) o
    LEFT JOIN read_csv('customers.csv', all_varchar = true, types = {customer_id: 'INTEGER'}) c USING (customer_id)
) TO '/dev/stdout' (FORMAT csv, HEADER);
