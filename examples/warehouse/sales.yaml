# Loads each sale with the version of its customer on that day, or 0 for an unknown one.
connections: {dwh: {url: "jdbc:sqlite:warehouse.db"}}
source: {file: sales.csv}
lookups:
  customer:
    connection: dwh
    table: dim_customer
    match: [customer_id, sold_on >= valid_from, sold_on < valid_to]
    return: customer_key
    default: {customer_key: 0}
target:
  connection: dwh
  table: fact_sales
  mode: upsert
  keys: sale_id
  columns: [sale_id, customer_key, sold_on, quantity]
