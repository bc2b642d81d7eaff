source: {file: orders.csv}
lookups:
  customer: {file: customers.csv, match: customer_id, return: [name, city, segment, joined]}
steps:
  - lookup: customer
  - derive:
      label: UPPER(SUBSTR(city, 1, 3)) || '-' || LPAD(store_id, 4, '0') || '-' || REPLACESTR(1, status, 'ed', '')
      due: |-
        ROUND(amount * DECODE(segment, 'corporate', 0.85, 'education', 0.8, 'public', 0.9, 1.00)
          + IIF(quantity > 10 OR INSTR(note, 'fragile') > 0, 7.50, IIF(amount < 50, 4.95, 0.00)), 2)
      standing: |-
        IIF(ISNULL(joined), 'unknown', IIF(DATE_DIFF(order_date, joined, 'DD') > 365 AND IN(status, 'shipped', 'packed'), 'loyal', 'new'))
      period: TO_CHAR(ADD_TO_DATE(order_date, 'DD', 30), 'YYYYMM')
target: {file: out/result.csv}
