# Uses the commonest steps, functions and formats that the examples do not.
source: {file: orders/orders.csv}
lookups:
  customer: {file: orders/customers.csv, match: customer_id, return: [name, country], on_multiple: all}
  caseless: {file: orders/customers.csv, match: ref.name = 'Ä' || in.name, ignore_case: true, return: country}
  latest: {file: orders/prices.csv, match: [product, ordered_on >= valid_from], order_by: valid_from DESC, return: price}
steps:
  - lookup: customer
  - lookup: latest
  - sequence: number
  - derive:
      label: UPPER(SUBSTR(LTRIM(RTRIM(name)), 1, 3)) || LPAD(number, 4, '0') || LOWER(REPLACESTR(1, country, 'a', 'b'))
      due: ROUND(price * DECODE(country, 'a', 0.5, 1) + IIF(NOT IN(quantity, 1, 2) OR INSTR(name, 'a') > LENGTH(name), 1, 0), 2)
      month: TO_CHAR(ADD_TO_DATE(ordered_on, 'DD', 30), 'YYYYMM')
      age: DATE_DIFF(SYSDATE, TO_DATE('2020-01-01', 'YYYY-MM-DD'), 'DD')
      other: :LKP.caseless(name)
targets:
  - file: rows.parquet
  - file: rows.jsonl.gz
  - file: rows.csv.zst
  - file: rows.xlsx
  - file: totals.csv
    steps:
      - aggregate: {by: country, values: {orders: COUNT(*), due: SUM(due), most: MAX(due), usual: AVG(due)}}
      - sort: due DESC
