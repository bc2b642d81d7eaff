source:
  file: orders.csv
  types: {order_id: integer, customer_id: integer, product_id: integer, store_id: integer, order_date: date, quantity: integer}
target: {file: orders.xlsx}
