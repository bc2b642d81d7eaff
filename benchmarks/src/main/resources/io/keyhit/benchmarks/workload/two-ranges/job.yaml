source: {file: orders.csv}
lookups:
  tariff:
    file: tariffs.csv
    match: [product_id BETWEEN first_product AND last_product, order_date BETWEEN starts AND ends]
    return: fee
target: {file: out/result.csv}
