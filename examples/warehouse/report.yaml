# Shows each sale with the city that its customer lived in then.
connections: {dwh: {url: "jdbc:sqlite:warehouse.db"}}
source: {connection: dwh, query: SELECT * FROM fact_sales ORDER BY sale_id}
lookups:
  customer: {connection: dwh, table: dim_customer, match: customer_key, return: [name, city]}
