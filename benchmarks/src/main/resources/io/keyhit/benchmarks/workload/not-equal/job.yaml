source: {file: orders.csv}
lookups:
  other:
    file: stock.csv
    match: [product_id, store_id != stocked_at]
    return: [stocked_at, units]
    on_multiple: all
target: {file: out/result.csv}
