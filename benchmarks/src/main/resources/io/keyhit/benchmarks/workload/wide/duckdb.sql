COPY (
    SELECT s.*, p.name, p.city
    FROM read_csv('surveys.csv', all_varchar = true) s LEFT JOIN read_csv('people.csv', all_varchar = true) p USING (id)
) TO 'out/result.csv';
