source:
  file: orders.txt
  widths:
    order_id: 8
    customer_id: 8
    product_id: 6
    store_id: 4
    order_date: 10
    quantity: 3
    amount: 8
    status: 10
    note: 36
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: [name, city, segment]
target: {file: out/result.csv}
