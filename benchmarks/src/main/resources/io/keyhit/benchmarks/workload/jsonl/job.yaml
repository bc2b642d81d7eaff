source: {file: orders.jsonl}
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: [name, city, segment]
target: {file: out/result.csv}
