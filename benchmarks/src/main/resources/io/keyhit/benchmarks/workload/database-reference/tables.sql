CREATE TABLE @schema@.customers (
    customer_id integer, name text, email text, city text, country text, segment text,
    joined date, credit_limit numeric(10, 2)
);
\copy @schema@.customers FROM 'customers.csv' (FORMAT csv, HEADER, FREEZE)
ALTER TABLE @schema@.customers ADD PRIMARY KEY (customer_id);
ANALYZE @schema@.customers;
