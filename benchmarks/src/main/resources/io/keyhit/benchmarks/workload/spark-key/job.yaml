source: {file: orders.csv}
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: [name, city, segment]
target: {file: out/result.csv}
