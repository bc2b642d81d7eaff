COPY (FROM read_csv('orders.csv', all_varchar = true)) TO 'orders.csv.zst';
