source: {file: "-"}
lookups:
  customer:
    file: customers.csv
    match: customer_id
    return: [name, city, segment]
