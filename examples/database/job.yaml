# Prices each order from the database, as of the day that it was placed.
parameters: {MOST: 5}
connections:
  shop: {url: "jdbc:sqlite:shop.db"}
source: {file: ../orders/orders.csv}
lookups:
  price:
    connection: shop
    query: SELECT product, price AS unit_price, valid_from, valid_to FROM prices
    where: unit_price <= $$MOST
    match: [product, ordered_on BETWEEN valid_from AND valid_to]
    on_miss: drop
target: {columns: [order_id, product, unit_price]}
