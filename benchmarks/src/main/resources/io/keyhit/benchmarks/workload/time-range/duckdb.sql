COPY (
    SELECT v.*, CASE WHEN v.visited_at <= s.ends THEN s.operator END AS operator
    FROM read_csv('visits.csv', all_varchar = true, types = {visited_at: 'TIMESTAMP'}) v
    ASOF LEFT JOIN read_csv('shifts.csv', all_varchar = true, types = {starts: 'TIMESTAMP', ends: 'TIMESTAMP'}) s
        ON v.visited_at >= s.starts
) TO 'out/result.csv';
