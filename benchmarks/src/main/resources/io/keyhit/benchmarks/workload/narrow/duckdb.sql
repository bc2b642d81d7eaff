COPY (
    SELECT c.*, p.city
    FROM read_csv('counts.csv', types = {id: 'INTEGER', n: 'INTEGER'}) c
    LEFT JOIN read_csv('people.csv', all_varchar = true, types = {id: 'INTEGER'}) p USING (id)
) TO 'out/result.csv';
