# Copies the prices into a new SQLite file. Run it once.
connections:
  shop: {url: "jdbc:sqlite:shop.db"}
source: {file: ../orders/prices.csv, types: {price: number, valid_from: date, valid_to: date}}
target: {connection: shop, table: prices, mode: create}
