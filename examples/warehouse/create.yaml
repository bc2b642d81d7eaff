# Makes the database with two empty tables. Run it once; the other jobs are safe to repeat.
connections: {dwh: {url: "jdbc:sqlite:warehouse.db"}}
source:
  file: tables.csv
  types: {customer_key: integer, sale_id: integer, valid_from: date, valid_to: date, sold_on: date, quantity: integer}
targets:
  - connection: dwh
    table: dim_customer
    mode: create
    columns: [customer_key, customer_id, name, city, valid_from, valid_to, is_current]
  - connection: dwh
    table: fact_sales
    mode: create
    columns: [sale_id, customer_key, sold_on, quantity]
