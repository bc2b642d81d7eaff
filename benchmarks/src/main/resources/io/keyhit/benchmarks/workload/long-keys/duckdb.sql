COPY (
    SELECT v.*, p.section
    FROM read_csv('views.csv', all_varchar = true) v LEFT JOIN read_csv('pages.csv', all_varchar = true) p USING (path)
) TO 'out/result.csv';
