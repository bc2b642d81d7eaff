COPY (FROM read_csv('orders.csv', types = {amount: 'VARCHAR'})) TO 'orders.jsonl' (FORMAT json);
