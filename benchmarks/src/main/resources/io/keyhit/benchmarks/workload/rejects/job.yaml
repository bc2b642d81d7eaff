source: {file: orders.csv}
lookups:
  customer: {file: customers.csv, match: customer_id, return: [name, city, segment], on_miss: reject}
target: {file: out/result.csv}
rejects: {file: out/rejects.csv}
