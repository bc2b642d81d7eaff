COPY (FROM read_csv('orders.csv', types = {amount: 'DECIMAL(9, 2)'})) TO 'orders.parquet';
