-- A vacuum after one side's load would run in the other's time.
CREATE TABLE @schema@.enriched (
    order_id bigint, customer_id integer, product_id integer, store_id integer, order_date date,
    quantity integer, amount numeric(10, 2), status text, note text, name text, city text, segment text
) WITH (autovacuum_enabled = false);
