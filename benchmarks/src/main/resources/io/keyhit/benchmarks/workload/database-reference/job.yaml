connections:
  shop: {url: "${KEYHIT_POSTGRESQL}"}
source: {file: orders.csv}
lookups:
  customer:
    connection: shop
    table: "@schema@.customers"
    match: customer_id
    return: [name, city, segment]
target: {file: out/result.csv}
