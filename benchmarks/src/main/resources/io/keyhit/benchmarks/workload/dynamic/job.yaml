source: {file: changes.csv}
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: customer_key
    dynamic: {set: [city, segment], sequence: customer_key}
target: {file: out/result.csv}
