connections:
  shop: {url: "${KEYHIT_POSTGRESQL}"}
source: {file: orders.csv}
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: [name, city, segment]
target: {connection: shop, table: "@schema@.enriched"}
