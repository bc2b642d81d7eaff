COPY (
    SELECT printf('%-8s%-8s%-6s%-4s%-10s%-3s%-8s%-10s%-36s', *COLUMNS(*))
    FROM read_csv('orders.csv', all_varchar = true)
) TO 'orders.txt' (FORMAT csv, HEADER false);
